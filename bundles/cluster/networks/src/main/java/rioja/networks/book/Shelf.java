package rioja.networks.book;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.fabric.network.NetworkName;

/**
 * The books that this board follows. Whoever reads or changes them holds the shelf's monitor, and
 * calls no other board meanwhile.
 */
public final class Shelf implements AutoCloseable {
  private record Followed(Mirror mirror, Book book) {}

  private final Store store;
  private final Runnable listener;
  private final RecordFormat format = new RecordFormat();
  private final Map<BookId, Followed> books = new HashMap<>();
  private final Folder<Head> heads =
      new Folder<>(Keys.HEADS, text -> format.read(text, Head.class));
  private @Nullable Mirror headsMirror;
  private @Nullable Snapshot headsRead;

  /** The listener runs whenever a book may have changed. */
  public Shelf(Store store, Runnable listener) {
    this.store = store;
    this.listener = listener;
  }

  public Store store() {
    return store;
  }

  public RecordFormat format() {
    return format;
  }

  /** Brings a book up to date, and follows it from now on. */
  public Book book(BookId id) {
    Followed followed =
        books.computeIfAbsent(
            id, any -> new Followed(store.follow(id.prefix(), listener), new Book(id, format)));
    followed.book().read(followed.mirror().current());
    return followed.book();
  }

  /** Every network of the region, followed from now on. */
  public NavigableMap<NetworkName, Head> heads() {
    if (headsMirror == null) {
      headsMirror = store.follow(Keys.HEADS, listener);
    }
    Snapshot stored = headsMirror.current();
    if (!stored.equals(headsRead)) {
      heads.read(stored, (name, before, after) -> {});
      headsRead = stored;
    }
    return heads.records();
  }

  /** Begins a change, from the head that etcd holds now. */
  public Edit edit(NetworkName name) {
    return new Edit(this, name, store.get(Keys.HEADS + name));
  }

  /** Stops following the region, but for these books. */
  public void keepOnly(Set<BookId> kept) {
    for (BookId id : List.copyOf(books.keySet())) {
      if (!kept.contains(id)) {
        requireNonNull(books.remove(id)).mirror().close();
      }
    }
    if (headsMirror != null) {
      headsMirror.close();
      headsMirror = null;
    }
  }

  @Override
  public synchronized void close() {
    keepOnly(Set.of());
  }
}
