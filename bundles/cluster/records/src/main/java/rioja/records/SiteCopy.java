package rioja.records;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.Site;
import rioja.fabric.site.SiteReader;
import rioja.platform.Board;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * The site that this board runs, in memory and on flash, and how it is kept level with the store's.
 * Any thread may read it; its owner changes it from one thread at a time.
 */
final class SiteCopy {
  /** The local file: the record, with the text in force. */
  record Saved(SiteRecord site, String text) {
    Saved {
      Objects.requireNonNull(site);
      Objects.requireNonNull(text);
    }
  }

  /** With its parsed form, which is null until a reader has read it. */
  record Held(SiteRecord site, String text, @Nullable AppliedSite applied) {}

  private final LocalFile<Saved> file;
  private final Runnable onChange;
  private volatile Held held;
  private volatile @Nullable SiteReader reader;
  private volatile @Nullable Alarm unusable;

  /** The record that could not be taken over, so that it is not tried again every second. */
  private SiteRecord rejected = SiteRecord.NONE;

  SiteCopy(Board board, Runnable onChange) {
    this.onChange = onChange;
    file = new LocalFile<>(board, "site.json", Saved.class);
    held =
        file.load()
            .filter(saved -> saved.site().inForce(SiteRecord.unstaged(saved.text())))
            .map(saved -> new Held(saved.site(), saved.text(), null))
            .orElse(new Held(SiteRecord.NONE, "", null));
  }

  Held held() {
    return held;
  }

  List<Alarm> troubles() {
    return Stream.concat(Stream.ofNullable(unusable), file.trouble().stream()).toList();
  }

  void useReader(SiteReader next) {
    reader = next;
    rejected = SiteRecord.NONE;
    if (held.applied() == null && !held.site().isEmpty()) {
      parseAndTake(held.site(), held.text());
    }
  }

  void dropReader(SiteReader old) {
    if (old.equals(reader)) {
      reader = null;
    }
  }

  Site parse(String name, String text) {
    SiteReader present = reader;
    if (present == null) {
      throw new RefusedException(
          Reason.UNAVAILABLE, "the rioja.site bundle is not running; start it, or try again");
    }
    return present.read(name, text);
  }

  /** Whether this board was unable to take over a stored record. */
  boolean rejects(SiteRecord stored) {
    return !stored.isEmpty() && stored.equals(rejected);
  }

  /**
   * Takes over what is stored, unless this copy is ahead of it. Then a primary puts this copy back.
   *
   * @return the store's record now, or nothing if it is still earlier than this copy
   */
  Optional<SiteRecord> level(Store store, Snapshot snapshot, SiteRecord stored, Standing standing) {
    if (file.trouble().isPresent()) {
      save();
    }
    SiteRecord own = held.site();
    if (!own.isAheadOf(stored)) {
      if (stored.equals(own) && held.applied() != null) {
        unusable = null;
      } else if (!stored.equals(own) && !rejects(stored)) {
        takeOver(store, stored);
      }
      return Optional.of(stored);
    }
    if (standing.primary()) {
      return write(store, own, Map.of(), snapshot, standing.guards());
    }
    return Optional.empty();
  }

  /** Writes a record in place of the one in a snapshot. */
  Optional<SiteRecord> write(
      Store store, SiteRecord next, Map<String, String> given, Snapshot over, List<Guard> fence) {
    Map<String, String> texts = new HashMap<>(given);
    if (!held.site().isEmpty()) {
      texts.put(held.site().current().text().sha256(), held.text());
    }
    List<Guard> guards = new ArrayList<>(fence);
    guards.add(over.unchanged(Keys.SITE));
    return SiteShelf.write(store, next, texts, guards);
  }

  /** Runs a record from now on. */
  void take(SiteRecord site, String text, Site parsed) {
    Held before = held;
    held = new Held(site, text, new AppliedSite(site.current().revision(), parsed));
    unusable = null;
    save();
    if (!Objects.equals(before.applied(), held.applied())
        || !before.site().disabledPorts().equals(site.disabledPorts())
        || !before.site().routes().equals(site.routes())) {
      onChange.run();
    }
  }

  private void takeOver(Store store, SiteRecord stored) {
    AppliedSite applied = held.applied();
    if (applied != null && held.site().inForce(stored.current().text())) {
      take(stored, held.text(), applied.site());
    } else if (reader != null) {
      SiteShelf.text(store, stored.current())
          .ifPresentOrElse(
              text -> parseAndTake(stored, text),
              () -> reject(stored, "its text in etcd is damaged"));
    }
  }

  private void parseAndTake(SiteRecord site, String text) {
    try {
      take(site, text, parse(site.current().revision().file(), text));
    } catch (InvalidSiteException e) {
      reject(site, String.valueOf(e.getMessage()));
    }
  }

  private void reject(SiteRecord site, String cause) {
    rejected = site;
    unusable =
        new Alarm(
            "site-unusable",
            "revision " + site.number(),
            "this board cannot run it; upgrade the board, or apply the site again: " + cause);
  }

  private void save() {
    file.save(new Saved(held.site(), held.text()));
  }
}
