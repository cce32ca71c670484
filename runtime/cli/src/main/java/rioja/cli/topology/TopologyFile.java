package rioja.cli.topology;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.regex.Pattern;
import rioja.cli.TextFiles;
import rioja.fabric.site.Site;
import rioja.http.documents.Problem;
import rioja.platform.Json;
import rioja.site.SiteFiles;

/** A saved topology or a site file, which its content tells apart. */
sealed interface TopologyFile {
  int MOST_BYTES = 64 * 1024 * 1024;
  Pattern SAVED = Pattern.compile("\"kind\"\\s*:\\s*\"" + Snapshot.KIND + "\"");

  record Saved(Snapshot snapshot) implements TopologyFile {
    @Override
    public Snapshot nearest(Snapshot other) {
      return snapshot;
    }
  }

  record Declared(Site site) implements TopologyFile {
    @Override
    public Snapshot nearest(Snapshot other) {
      return Snapshots.declared(site, other);
    }
  }

  /** What the file says, with any choice of boards made so as to agree with {@code other}. */
  Snapshot nearest(Snapshot other);

  static TopologyFile read(Path file) {
    String text = TextFiles.read(file, MOST_BYTES);
    return SAVED.matcher(text).find()
        ? new Saved(parse(file, text.replaceFirst("^\uFEFF", "")))
        : new Declared(new SiteFiles().read(file.toString(), text));
  }

  private static Snapshot parse(Path file, String text) {
    ObjectMapper json = Json.newMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    try {
      int format = json.readTree(text).path("format").asInt();
      if (format != Snapshot.FORMAT) {
        throw Problem.Kind.BAD_INPUT.because(
            "%s has format %d; this Rioja reads format %d"
                .formatted(file, format, Snapshot.FORMAT));
      }
      return json.readValue(text, Snapshot.class);
    } catch (JsonProcessingException e) {
      String cause =
          e.getCause() instanceof NullPointerException
              ? "a key is missing"
              : e.getOriginalMessage();
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw Problem.Kind.BAD_INPUT.because(
          "%s:%d: this saved topology is damaged: %s".formatted(file, line, cause));
    }
  }
}
