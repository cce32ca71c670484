package rioja.linktest;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.Term;
import rioja.fabric.mport.TransferTime;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.PortErrors;

/** What a test's conductor asks of other boards. The data itself travels only by RapidIO. */
final class Messages {
  static final Method<Open, Opened> OPEN =
      new Method<>("linktest.open/1", Open.class, Opened.class);
  static final Method<Send, Sent> SEND = new Method<>("linktest.send/1", Send.class, Sent.class);
  static final Method<Verify, Verdict> VERIFY =
      new Method<>("linktest.verify/1", Verify.class, Verdict.class);
  static final Method<Close, Nothing> CLOSE =
      new Method<>("linktest.close/1", Close.class, Nothing.class);
  static final Method<Follow, Leg> FOLLOW =
      new Method<>("linktest.follow/1", Follow.class, Leg.class);
  static final Method<Count, Counts> COUNT =
      new Method<>("linktest.count/1", Count.class, Counts.class);

  record Open(UUID test, int bytes) {}

  record Opened(long address) {}

  record Send(DeviceId destination, long address, int bytes, long seed) {}

  /** Has a time, or else the reason why the transfer failed. */
  record Sent(@Nullable TransferTime time, @Nullable String failure) {}

  record Verify(UUID test, long seed) {}

  /** {@code firstWrong} is an offset, or -1 if all is right. */
  record Verdict(int wrongBytes, int firstWrong) {}

  record Close(UUID test) {}

  record Follow(PortRef ingress, DeviceId id) {}

  record Count(List<PortRef> ports) {}

  /**
   * The errors at some ports since a primary's term began.
   *
   * @param settled false if the counts may be as old as the last sweep
   */
  record Counts(Term term, boolean settled, List<PortErrors> ports) {}

  private Messages() {}
}
