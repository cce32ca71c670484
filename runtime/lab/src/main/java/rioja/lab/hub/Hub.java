package rioja.lab.hub;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.lab.host.Loopback;

/**
 * The main class of the twin's process. It ends when its standard input does, and so with whoever
 * started it, unless a byte has arrived there first to set it free.
 */
public final class Hub {
  private Hub() {}

  /** Takes the lab's home. The last line that it prints says why it failed. */
  public static void main(String[] arguments) {
    Loopback.daemon("lab-tether", Hub::followStarter).start();
    try {
      run(new LabFiles(Path.of(arguments[0])));
    } catch (IOException | RuntimeException e) {
      e.printStackTrace();
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private static void run(LabFiles files) throws IOException {
    Rack rack = new Rack(files, files.read(files.plan(), LabPlan.class), Release.locate());
    Runtime.getRuntime().addShutdownHook(new Thread(rack::powerDown, "lab-down"));
    rack.powerUp();
    try (ServerSocket listener = Door.listen()) {
      files.write(files.door(), listener.getLocalPort());
      new Door(listener.getLocalPort(), files.token()).serve(listener, rack);
    }
  }

  private static void followStarter() {
    try {
      if (System.in.read() < 0) {
        System.exit(0);
      }
    } catch (IOException e) {
      System.exit(1);
    }
  }
}
