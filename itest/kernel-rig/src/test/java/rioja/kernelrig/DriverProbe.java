package rioja.kernelrig;

import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.registers.Csr;
import rioja.mport.linux.LinuxMport;

/**
 * Runs in the guest. It says what the driver answers, rings its peer, and lists the events that
 * come before a port-write whose tag is {@link #LAST}. It then closes the driver, or dies without.
 */
final class DriverProbe {
  static final int PEER = 0x02;
  static final int GREETING = 0xBEEF;
  static final int LAST = 0x0E0F;

  private DriverProbe() {}

  public static void main(String[] arguments) throws InterruptedException {
    try (LinuxMport mport = new LinuxMport(Path.of("/dev/rio_mport0"))) {
      BlockingQueue<MportEvent> events = new LinkedBlockingQueue<>();
      mport.listen(events::add);
      say(mport.idSize());
      say(new Identity(mport.remote(IdSize.BITS_8.probe(), 0).read(Csr.IDENTITY)));
      try {
        mport.remote(new DeviceId(0x77), 1).read(Csr.IDENTITY);
      } catch (NoResponseException e) {
        say(e.getMessage());
      }
      mport.ring(new DeviceId(PEER), GREETING);
      for (MportEvent event = events.take(); !isLast(event); event = events.take()) {
        say(event);
      }
      if (arguments[0].equals("die")) {
        Runtime.getRuntime().halt(0);
      }
    } catch (MportUnavailableException e) {
      say(e.getMessage());
    }
  }

  private static boolean isLast(MportEvent event) {
    return event instanceof MportEvent.PortWrite report && report.tag() == LAST;
  }

  private static void say(Object what) {
    System.out.println("probe: " + what);
  }
}
