package rioja.launcher;

import java.nio.file.Path;
import java.util.List;

/**
 * What a {@code board.json} asks for.
 *
 * @param features those that it names, and all that they require
 * @param settings its own, over the defaults of its features
 * @param cache where Felix keeps its bundle cache, which is emptied at each start
 */
public record BoardFile(List<Feature> features, Settings settings, Path cache) {
  /**
   * Reads and checks a board's file.
   *
   * @throws BadFileException if it, or a feature that it names, is wrong
   */
  public static BoardFile read(Path file, Features offered) {
    Document document = Document.read(file, List.of("features", "settings"));
    List<String> wanted = document.strings("features");
    List<String> known = offered.names();
    if (wanted.isEmpty() || !known.containsAll(wanted)) {
      throw document.fault("features", "must name one or more of " + known + ", not " + wanted);
    }
    List<Feature> features = offered.closure(wanted);
    Document own = document.object("settings");
    Settings defaults =
        features.stream().map(Feature::defaults).reduce(Settings.NONE, Settings::with);
    Settings settings = defaults.with(Settings.read(own));
    Document board = own.object("rioja.board");
    if (!board.keys().contains("data")
        || !(board.setting("data") instanceof String data)
        || data.isBlank()) {
      throw board.fault("data", "must name the board's data directory");
    }
    BoardFile checked = new BoardFile(features, settings, Path.of(data, "bundle-cache"));
    new Metatypes(checked.bundles()).check(settings, own);
    return checked;
  }

  /** Every jar to install, in the order in which they start. */
  public List<Path> bundles() {
    return features.stream().flatMap(feature -> feature.bundles().stream()).distinct().toList();
  }
}
