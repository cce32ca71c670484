package rioja.launcher.slots;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import rioja.launcher.api.Flash;
import rioja.launcher.api.Installer.Attempt;
import rioja.launcher.api.Installer.Probation;
import rioja.launcher.api.ReleaseManifest;

/** A board's two slots. Behind both stands the release that it was started from. */
public final class Slots {
  /** How often a release may fail to boot, until it has once succeeded. */
  public static final int MOST_BOOTS = 3;

  private final List<Slot> slots;

  public Slots(Path data, Flash flash) {
    slots =
        Stream.of("a", "b")
            .map(name -> new Slot(data.toAbsolutePath().resolve("slots").resolve(name), flash))
            .toList();
  }

  public List<Slot> all() {
    return slots;
  }

  public Optional<Slot> at(Path directory) {
    return slots.stream().filter(slot -> slot.directory().equals(directory)).findAny();
  }

  /** The newest that is committed. Looking changes nothing. */
  public Optional<Slot> committed() {
    return newestFirst().stream()
        .filter(
            slot ->
                slot.mark()
                    .filter(mark -> mark.attempt().state() == Attempt.State.COMMITTED)
                    .isPresent())
        .findFirst();
  }

  /** The mark of the slot that was written last. */
  public Optional<Mark> latest() {
    return newestFirst().get(0).mark();
  }

  /**
   * The newest whole release that is committed or may still be tried. Its boot is counted.
   *
   * @param repairs is told of each slot that is passed over for damage
   */
  public Optional<Slot> chooseToBoot(Consumer<String> repairs) {
    slots.stream()
        .filter(slot -> slot.marked() && slot.mark().isEmpty())
        .forEach(slot -> giveUp(slot, "its mark is damaged", repairs));
    for (Slot slot : newestFirst()) {
      try {
        if (admit(slot)) {
          return Optional.of(slot);
        }
      } catch (IOException e) {
        giveUp(slot, String.valueOf(e.getMessage()), repairs);
      }
    }
    return Optional.empty();
  }

  /** Writes a release to a slot other than the running one, and marks it for trial. */
  public Slot stage(Path source, Path running, String ticket, Probation probation)
      throws IOException {
    ReleaseManifest manifest = ReleaseManifest.of(source);
    List<Slot> newest = newestFirst();
    // With both slots free, as on the factory's release, the one that was written longer ago goes.
    Slot idle =
        newest.stream()
            .filter(slot -> !slot.directory().equals(running))
            .min(Comparator.comparingLong(Slot::sequence))
            .orElseThrow();
    Attempt attempt = new Attempt(ticket, Attempt.State.TRIAL, "");
    idle.fill(
        source,
        manifest,
        new Mark(Mark.FORMAT, newest.get(0).sequence() + 1, attempt, probation, 0, false));
    return idle;
  }

  private static boolean admit(Slot slot) throws IOException {
    Mark mark = slot.mark().orElse(null);
    if (mark == null || mark.attempt().state() == Attempt.State.ROLLED_BACK) {
      return false;
    }
    if (mark.onTrial() && mark.boots() >= MOST_BOOTS) {
      slot.reject("it did not become healthy in " + MOST_BOOTS + " boots");
      return false;
    }
    if (!mark.booted() && mark.boots() >= MOST_BOOTS) {
      throw new IOException("it did not start in " + MOST_BOOTS + " boots");
    }
    ReleaseManifest.of(slot.directory()).verify(slot.directory());
    if (!mark.booted()) {
      countBoot(slot, mark);
    }
    return true;
  }

  /** A full partition must not cost a board its committed release. */
  private static void countBoot(Slot slot, Mark mark) throws IOException {
    try {
      slot.set(mark.afterBoots(mark.boots() + 1, false));
    } catch (IOException e) {
      if (mark.onTrial()) {
        throw e;
      }
    }
  }

  private static void giveUp(Slot slot, String why, Consumer<String> repairs) {
    try {
      slot.discard();
      repairs.accept(slot + " was given up: " + why);
    } catch (IOException e) {
      repairs.accept(
          slot + " is passed over (" + why + "), and cannot be written: " + e.getMessage());
    }
  }

  private List<Slot> newestFirst() {
    return slots.stream().sorted(Comparator.comparingLong(Slot::sequence).reversed()).toList();
  }
}
