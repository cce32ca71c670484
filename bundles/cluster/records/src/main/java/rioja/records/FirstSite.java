package rioja.records;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.Alarm;
import rioja.platform.RefusedException;

/** Gives a region that has no site the one that this board was flashed with. */
final class FirstSite {
  /** Where etcd has only lost its data, a primary must first put back the site in service. */
  static final Duration GRACE = Duration.ofSeconds(30);

  private static final Logger LOG = LoggerFactory.getLogger(FirstSite.class);

  private final Path file;
  private final BiConsumer<String, String> apply;
  private OptionalLong lackingSince = OptionalLong.empty();

  /** {@code apply} takes a file's name and its text. */
  FirstSite(Path file, BiConsumer<String, String> apply) {
    this.file = file;
    this.apply = apply;
  }

  /**
   * For whenever etcd is found to have no site. Gives what is wrong with the file. Whatever may
   * pass is left to the next attempt.
   */
  Optional<Alarm> offer(long nowNanos) {
    lackingSince = OptionalLong.of(lackingSince.orElse(nowNanos));
    if (nowNanos - lackingSince.getAsLong() < GRACE.toNanos()) {
      return Optional.empty();
    }
    try {
      apply.accept(String.valueOf(file.getFileName()), Files.readString(file));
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
