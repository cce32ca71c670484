package rioja.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import rioja.cluster.store.Blob;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;

/** Writes a site record with its texts: the texts in chunks first, then the record in one step. */
final class SiteShelf {
  private static final int MOST_REMOVALS = 100;

  private SiteShelf() {}

  static Optional<String> text(Store store, SiteRecord.Kept kept) {
    return store.load(kept.text()).map(bytes -> new String(bytes, UTF_8));
  }

  /**
   * Stores a record, and removes the texts that it no longer names. An old revision whose text is
   * neither stored nor given is left out.
   *
   * @param texts by digest
   * @return the record as stored, or nothing if a guard did not hold
   */
  static Optional<SiteRecord> write(
      Store store, SiteRecord wanted, Map<String, String> texts, List<Guard> guards) {
    Set<String> unused =
        store.keys(Keys.SITE_TEXTS).stream()
            .map(key -> key.substring(0, key.lastIndexOf('/') + 1))
            .filter(folder -> !folder.equals(Keys.SITE_TEXTS))
            .collect(Collectors.toCollection(TreeSet::new));
    List<SiteRecord.Kept> kept = new ArrayList<>();
    for (SiteRecord.Kept each : wanted.revisions()) {
      String text = texts.get(each.text().sha256());
      if (unused.remove(each.text().prefix())) {
        kept.add(each);
      } else if (text != null) {
        Optional<Blob> staged = store.stage(Keys.SITE_TEXTS, text.getBytes(UTF_8), guards);
        if (staged.isEmpty()) {
          return Optional.empty();
        }
        kept.add(new SiteRecord.Kept(each.revision(), staged.get()));
      } else if (each.equals(wanted.current())) {
        throw new StoreException("etcd has lost the text of the site in force; apply it again");
      }
    }
    SiteRecord stored = wanted.withRevisions(kept);
    List<Write> writes = new ArrayList<>();
    writes.add(new Write.Put(Keys.SITE, Format.write(stored)));
    unused.stream().limit(MOST_REMOVALS).map(Write.DeleteAll::new).forEach(writes::add);
    List<Guard> all = new ArrayList<>(guards);
    kept.forEach(each -> all.add(each.text().present()));
    return store.commit(new Transaction(all, writes)) ? Optional.of(stored) : Optional.empty();
  }
}
