package rioja.records;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.SiteRegistry;
import rioja.platform.RefusedException;

/** Gives a region that has no site the one that this board was flashed with. */
record FirstSite(Path file, SiteRegistry registry) {
  private static final Logger LOG = LoggerFactory.getLogger(FirstSite.class);

  /** Gives what is wrong with the file. Whatever may pass is left to the next attempt. */
  Optional<Alarm> offer() {
    try {
      registry.apply(String.valueOf(file.getFileName()), Files.readString(file), 0);
      LOG.info("The region had no site, and now has {}", file);
    } catch (IOException e) {
      return unusable(e.toString());
    } catch (RefusedException e) {
      if (e.reason() == RefusedException.Reason.BAD_INPUT) {
        return unusable(String.valueOf(e.getMessage()));
      }
    }
    return Optional.empty();
  }

  private Optional<Alarm> unusable(String cause) {
    return Optional.of(new Alarm("site-unusable", file.toString(), "apply another: " + cause));
  }
}
