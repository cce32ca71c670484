package rioja.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import rioja.launcher.api.Flash;
import rioja.launcher.slots.Slot;
import rioja.launcher.slots.Slots;

/**
 * What a board is to boot. Making it counts the boot, so it is made once: where another JVM must
 * run it, the start script hands it on in a variable.
 *
 * @param java the home of the runtime that runs it
 * @param release a slot, or the factory's release
 * @param repairs what was found damaged on the way
 */
public record Choice(Path java, Path release, List<String> repairs) {
  private static final String VARIABLE = "RIOJA_CHOICE";

  /** Takes the arguments of {@link Boot}, and prints the choice, a line for each part. */
  public static void main(String[] arguments) throws IOException {
    Choice choice = make(Path.of(arguments[0]), Boot.dataDirectory(arguments), Runtimes.ofBoard());
    System.out.println(choice.java);
    System.out.println(choice.release);
    choice.repairs.forEach(repair -> System.out.println(repair.replace('\n', ' ')));
  }

  static Optional<Choice> handedOn() {
    return Optional.ofNullable(System.getenv(VARIABLE))
        .map(text -> text.lines().toList())
        .map(
            lines ->
                new Choice(
                    Path.of(lines.get(0)), Path.of(lines.get(1)), lines.subList(2, lines.size())));
  }

  static Choice make(Path factory, Path data, Optional<Runtimes> runtimes) throws IOException {
    new FactoryReset(data, Flash.DEVICE).carryOutIfAsked();
    Slots slots = new Slots(data, Flash.DEVICE);
    List<String> repairs = new ArrayList<>();
    Path release = slots.chooseToBoot(repairs::add).map(Slot::directory).orElse(factory);
    Path java = Path.of(System.getProperty("java.home"));
    if (runtimes.isPresent()) {
      try {
        runtimes.get().keepOnly(slots.all());
      } catch (IOException e) {
        repairs.add("an unused Java runtime cannot be removed: " + e);
      }
      try {
        java = runtimes.get().unpackFrom(release).orElse(java);
      } catch (IOException e) {
        repairs.add("the release's Java runtime cannot be unpacked, so the flashed one runs: " + e);
      }
    }
    return new Choice(java, release, repairs);
  }
}
