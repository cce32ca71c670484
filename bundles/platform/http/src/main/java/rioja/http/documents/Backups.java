package rioja.http.documents;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import rioja.cluster.records.Backup;
import rioja.http.documents.Problem.Kind;
import rioja.platform.Json;

/** Reads a backup that came from outside. */
public final class Backups {
  private static final ObjectMapper JSON = Json.newMapper();

  private record Header(int format) {}

  private Backups() {}

  /**
   * A backup that has a site.
   *
   * @param origin names the text in messages
   */
  public static Backup read(String origin, String text) {
    try {
      Header header = JSON.readValue(text, Header.class);
      if (header == null || header.format() != Backup.FORMAT) {
        throw Kind.BAD_INPUT.because(origin + " is not a Rioja backup of format " + Backup.FORMAT);
      }
      Backup backup = JSON.readValue(text, Backup.class);
      if (backup.revisions().isEmpty() || !backup.revisions().stream().allMatch(Backups::whole)) {
        throw Kind.BAD_INPUT.because(origin + " holds no complete site");
      }
      return backup;
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw Kind.BAD_INPUT.because(
          origin + " is not a Rioja backup, or is damaged at line " + line);
    }
  }

  private static boolean whole(Backup.SavedRevision saved) {
    return saved.text() != null && saved.revision() != null && saved.revision().file() != null;
  }
}
