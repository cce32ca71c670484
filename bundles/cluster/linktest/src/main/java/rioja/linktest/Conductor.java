package rioja.linktest;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.cluster.linktest.LinkTestReport.Throughput;
import rioja.cluster.peer.Peers;
import rioja.fabric.mport.TransferTime;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.site.Site;
import rioja.linktest.Messages.Close;
import rioja.linktest.Messages.Open;
import rioja.linktest.Messages.Opened;
import rioja.linktest.Messages.Send;
import rioja.linktest.Messages.Sent;
import rioja.linktest.Messages.Verdict;
import rioja.linktest.Messages.Verify;

/** Runs one test, on one thread. */
final class Conductor {
  private final LinkTestOrder order;
  private final Calls calls;
  private final End sender;
  private final End receiver;
  private final UUID test = UUID.randomUUID();
  private final List<TransferTime> verified = new ArrayList<>();
  private final Set<String> caveats = new LinkedHashSet<>();

  Conductor(LinkTestOrder order, Site site, Peers peers, LongSupplier nanoTime) {
    this.order = order;
    this.calls = new Calls(peers, site, nanoTime);
    this.sender = End.of(site, order.from());
    this.receiver = End.of(site, order.to());
  }

  LinkTestReport run() {
    Way there = Way.follow(calls, sender, receiver);
    Way back = Way.follow(calls, receiver, sender);
    // Data that is known to go astray is not sent: it could land in another board's memory.
    Optional<String> gap =
        judge(there, "no route leads from %s to %s: %s")
            .or(() -> judge(back, "%s would hear no response from %s: %s"));
    if (gap.isPresent()) {
      return report(there, List.of(), gap.get());
    }
    ErrorWatch watch = new ErrorWatch(calls, Stream.concat(there.ports(), back.ports()));
    Optional<String> failure = transferAll();
    CompletableFuture<?> closed = calls.attempt(receiver.board(), Messages.CLOSE, new Close(test));
    List<PortErrors> errors = watch.newErrors(caveats::add);
    closed.join();
    return report(there, errors, failure.orElse(null));
  }

  private Optional<String> judge(Way way, String complaint) {
    if (way.unread() != null) {
      caveats.add(
          "no primary of %s answered, so the path and its errors are unknown from there on"
              .formatted(way.unread()));
    }
    return Optional.ofNullable(way.failure())
        .map(why -> complaint.formatted(sender.board(), receiver.board(), why));
  }

  /** Gives the first failure. */
  private Optional<String> transferAll() {
    try {
      Opened window = calls.ask(receiver.board(), Messages.OPEN, new Open(test, order.bytes()));
      for (int done = 0; done < order.transfers(); done++) {
        verified.add(transfer(done + 1, window.address(), order.seed() + done));
      }
      return Optional.empty();
    } catch (Failure failure) {
      return Optional.of(String.valueOf(failure.getMessage()));
    }
  }

  private TransferTime transfer(int number, long address, long seed) {
    Sent sent =
        calls.ask(
            sender.board(), Messages.SEND, new Send(receiver.id(), address, order.bytes(), seed));
    TransferTime time = sent.time();
    if (time == null) {
      throw new Failure("transfer %d was not delivered: %s".formatted(number, sent.failure()));
    }
    Verdict verdict = calls.ask(receiver.board(), Messages.VERIFY, new Verify(test, seed));
    if (verdict.wrongBytes() > 0) {
      throw new Failure(
          "transfer %d arrived corrupted: %d of %d bytes differ, the first at offset %d"
              .formatted(number, verdict.wrongBytes(), order.bytes(), verdict.firstWrong()));
    }
    return time;
  }

  private LinkTestReport report(Way there, List<PortErrors> errors, @Nullable String failure) {
    return new LinkTestReport(
        order, there.hops(), verified.size(), throughput(), errors, List.copyOf(caveats), failure);
  }

  private @Nullable Throughput throughput() {
    if (verified.isEmpty()) {
      return null;
    }
    long nanos = Math.max(1, verified.stream().mapToLong(TransferTime::nanos).sum());
    return new Throughput(
        1000.0 * order.bytes() * verified.size() / nanos,
        verified.stream().anyMatch(TransferTime::modelled));
  }
}
