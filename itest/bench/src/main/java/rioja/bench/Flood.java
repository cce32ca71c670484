package rioja.bench;

import java.nio.file.Path;
import java.util.List;
import rioja.client.ChassisClient;
import rioja.client.Context;
import rioja.client.RiojaClient;
import rioja.lab.Lab;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.host.Jvm;
import rioja.platform.RefusedException;

/**
 * More clients than a board serves at once, each of which asks again as soon as it is answered.
 * They stand for other machines, so their process gets only the CPU time that the lab leaves over.
 */
final class Flood implements AutoCloseable {
  private static final int CLIENTS = 40;

  /** Linux may share the CPU among sessions first, whatever their processes' priority. */
  private static final String LOWLY = "echo 19 >/proc/self/autogroup; exec nice -n 19 \"$@\"";

  private final Child clients;

  /** Returns with the clients started, and paused. */
  Flood(Lab lab) {
    List<String> command =
        List.of(
            "setsid",
            "sh",
            "-c",
            LOWLY,
            "flood",
            Jvm.java(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            FlatClassPath.of(Release.locate()),
            Flood.class.getName(),
            lab.home().toString());
    clients = new Child("the flood", command, lab.home().resolve("flood.log"));
    clients.start();
    awaitAnswers();
    pause();
  }

  /** Takes a lab's home, and prints a dot for each answer. */
  public static void main(String[] arguments) {
    Context lab = Context.load(Context.labFile(Path.of(arguments[0])));
    ChassisClient chassis = RiojaClient.of(lab).chassis();
    for (int client = 0; client < CLIENTS; client++) {
      new Thread(() -> askForEver(chassis)).start();
    }
  }

  /** Returns once the requests flow. */
  void resume() {
    clients.thaw();
    awaitAnswers();
  }

  void pause() {
    clients.freeze();
  }

  long answers() {
    return clients.log().toFile().length();
  }

  @Override
  public void close() {
    clients.close();
  }

  private void awaitAnswers() {
    long before = answers();
    clients.await(() -> answers() > before + 2 * CLIENTS && clients.hasSaid("...."));
  }

  private static void askForEver(ChassisClient chassis) {
    while (true) {
      try {
        chassis.trace("c0/s0/ep0", "c0/s1/ep0");
      } catch (RefusedException busy) {
        // A refusal is an answer too.
      }
      System.out.print('.');
      System.out.flush();
    }
  }
}
