package rioja.launcher;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a {@code board.json} asks for, whichever release the board runs. */
public final class BoardFile {
  private final Document document;
  private final Document own;
  private final Settings settings;
  private final List<String> features;

  private BoardFile(Document document) {
    this.document = document;
    features = document.strings("features");
    own = document.object("settings");
    settings = Settings.read(own);
  }

  /** Throws {@link BadFileException} if the file is wrong in itself. */
  public static BoardFile read(Path file) {
    return new BoardFile(Document.read(file, List.of("features", "settings")));
  }

  public List<String> features() {
    return features;
  }

  public Path data() {
    Document board = own.object("rioja.board");
    if (!board.keys().contains("data")
        || !(board.setting("data") instanceof String data)
        || data.isBlank()) {
      throw board.fault("data", "must name the board's data directory");
    }
    return Path.of(data).toAbsolutePath();
  }

  /**
   * The board under one release.
   *
   * @param wanted the file's features, or those that an operator has chosen since
   * @throws BadFileException if the release lacks a feature, or does not know a setting
   */
  public Setup under(Path release, List<String> wanted) {
    Features offered = new Features(release);
    List<String> known = offered.names();
    if (wanted.isEmpty() || !known.containsAll(wanted)) {
      throw document.fault("features", "must name one or more of " + known + ", not " + wanted);
    }
    List<Feature> chosen = offered.closure(wanted);
    Settings merged =
        chosen.stream().map(Feature::defaults).reduce(Settings.NONE, Settings::with).with(settings);
    Setup setup =
        new Setup(new ReleaseFolder(release), chosen, merged, data().resolve("bundle-cache"));
    // The settings of a feature that was removed may stay in the file.
    List<Feature> named =
        offered.closure(
            Stream.concat(wanted.stream(), features.stream().filter(known::contains)).toList());
    new Metatypes(Setup.bundlesOf(named)).check(merged, own);
    return setup;
  }
}
