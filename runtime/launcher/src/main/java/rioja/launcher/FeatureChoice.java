package rioja.launcher;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import rioja.launcher.api.Flash;

/** The features that an operator has added to those of the board's file, or removed from them. */
public record FeatureChoice(int format, List<String> added, List<String> removed) {
  private static final int FORMAT = 1;
  static final String FILE = "features.json";
  private static final FeatureChoice NONE = new FeatureChoice(FORMAT, List.of(), List.of());

  public FeatureChoice {
    if (format != FORMAT) {
      throw new IllegalArgumentException("the format is " + format);
    }
    added = List.copyOf(added);
    removed = List.copyOf(removed);
  }

  static FeatureChoice load(Path data, Consumer<String> repairs) {
    try {
      return Objects.requireNonNull(
          JSON.std.beanFrom(FeatureChoice.class, Files.readAllBytes(data.resolve(FILE))));
    } catch (NoSuchFileException neverSaved) {
      return NONE;
    } catch (IOException | RuntimeException damaged) {
      repairs.accept(FILE + " is damaged, so the board has the features that its file names");
      return NONE;
    }
  }

  void save(Path data) throws IOException {
    Flash.DEVICE.write(data.resolve(FILE), JSON.std.asBytes(this));
  }

  FeatureChoice with(String name, boolean wanted) {
    return new FeatureChoice(FORMAT, edit(added, name, wanted), edit(removed, name, !wanted));
  }

  /** After a fall back to an earlier release, which may lack what was added since. */
  FeatureChoice within(List<String> offered, Consumer<String> repairs) {
    added.stream()
        .filter(name -> !offered.contains(name))
        .forEach(
            name ->
                repairs.accept("the feature " + name + " is left out, as this release lacks it"));
    return new FeatureChoice(FORMAT, added.stream().filter(offered::contains).toList(), removed);
  }

  List<String> applyTo(List<String> named) {
    List<String> wanted =
        Stream.concat(named.stream(), added.stream())
            .distinct()
            .filter(name -> !removed.contains(name))
            .toList();
    return wanted.isEmpty() && !removed.isEmpty() ? List.of("base") : wanted;
  }

  private static List<String> edit(List<String> names, String name, boolean present) {
    return Stream.concat(
            names.stream().filter(each -> !each.equals(name)),
            present ? Stream.of(name) : Stream.empty())
        .toList();
  }
}
