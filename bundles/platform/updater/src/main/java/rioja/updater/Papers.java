package rioja.updater;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.upgrade.Admission;
import rioja.platform.Board;
import rioja.platform.Subscription;
import rioja.platform.tls.Trust;

/** This board's copy of the region's enrolments. It needs no etcd, and outlasts the store. */
@Component(
    immediate = true,
    service = {Papers.class, Admission.class})
public final class Papers implements Admission {
  private static final Logger LOG = LoggerFactory.getLogger(Papers.class);
  private static final String FILE = "enrolments.json";

  /**
   * The local file.
   *
   * @param own the certificates that this hardware has had, by which a renewal is no replacement
   */
  record Copy(List<String> own, List<Enrolment> enrolments) {
    Copy {
      own = List.copyOf(own);
      enrolments = List.copyOf(enrolments);
    }
  }

  private final RecordFormat format = new RecordFormat();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Board board;
  private volatile Copy copy;
  private volatile boolean unsaved;

  @Activate
  public Papers(@Reference Board board) {
    this.board = board;
    copy =
        board
            .load(FILE)
            .flatMap(bytes -> format.read(new String(bytes, UTF_8), Copy.class))
            .orElse(new Copy(List.of(), List.of()));
    shutOutTheRevoked();
  }

  @Override
  public Verdict verdict() {
    if (granted()) {
      return Verdict.GRANTED;
    }
    return ownEnrolment().equals(Enrolment.none(board.name())) ? Verdict.UNKNOWN : Verdict.WITHHELD;
  }

  /** A board with no credentials cannot be told from its spare, and talks to no other. */
  boolean granted() {
    return board.credentials().isEmpty() || ownEnrolment().includesAny(copy.own());
  }

  @Override
  public Subscription onChange(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  RecordFormat format() {
    return format;
  }

  List<Enrolment> enrolments() {
    return copy.enrolments();
  }

  Enrolment ownEnrolment() {
    return copy.enrolments().stream()
        .filter(each -> each.board().equals(board.name()))
        .findAny()
        .orElse(Enrolment.none(board.name()));
  }

  /** That of the certificate in use. */
  Optional<String> serial() {
    return board.credentials().map(own -> Trust.serial(own.identity().certificate()));
  }

  /** Takes what etcd holds. */
  void file(List<Enrolment> enrolments) {
    Copy next =
        new Copy(
            Stream.concat(copy.own().stream(), serial().stream()).distinct().toList(), enrolments);
    boolean news = !next.equals(copy);
    if (news) {
      copy = next;
      shutOutTheRevoked();
      listeners.forEach(Runnable::run);
    }
    if (news || unsaved) {
      save();
    }
  }

  private void shutOutTheRevoked() {
    board
        .credentials()
        .ifPresent(
            own ->
                own.shutOut(
                    copy.enrolments().stream()
                        .flatMap(each -> each.revoked().stream())
                        .collect(Collectors.toSet())));
  }

  private void save() {
    try {
      board.save(FILE, format.write(copy).getBytes(UTF_8));
      unsaved = false;
    } catch (UncheckedIOException full) {
      if (!unsaved) {
        LOG.warn("{}", full.getMessage());
      }
      unsaved = true;
    }
  }
}
