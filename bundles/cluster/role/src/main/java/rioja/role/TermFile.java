package rioja.role;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.fabric.Term;
import rioja.platform.Board;
import rioja.platform.Json;

/** The board's local copy of the term, and of a tenure that a replaced role bundle set aside. */
final class TermFile {
  private static final Logger LOG = LoggerFactory.getLogger(TermFile.class);
  private static final String NAME = "term.json";
  private static final int FORMAT = 1;

  record Content(
      int format, long term, boolean suspended, boolean peerFenced, @Nullable Place place) {}

  private final ObjectMapper json = Json.newMapper();
  private final Board board;
  private Content content;

  TermFile(Board board) {
    this.board = board;
    this.content = load();
  }

  Term term() {
    return new Term(content.term());
  }

  void save(Term term) {
    write(new Content(FORMAT, term.number(), false, false, content.place()));
  }

  Optional<Place> place() {
    return Optional.ofNullable(content.place());
  }

  void save(Place place) {
    write(new Content(FORMAT, content.term(), false, false, place));
  }

  void save(Election.Suspension suspension) {
    write(
        new Content(
            FORMAT, suspension.term().number(), true, suspension.peerFenced(), content.place()));
  }

  /** Removes the suspended tenure from the file, so that a crash later on does not revive it. */
  Optional<Election.Suspension> takeSuspension() {
    if (!content.suspended()) {
      return Optional.empty();
    }
    Election.Suspension suspension = new Election.Suspension(term(), content.peerFenced());
    save(term());
    return Optional.of(suspension);
  }

  private void write(Content next) {
    content = next;
    try {
      board.save(NAME, json.writeValueAsBytes(next));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Content load() {
    Content blank = new Content(FORMAT, 0, false, false, null);
    try {
      Optional<byte[]> bytes = board.load(NAME);
      Content found = bytes.isPresent() ? json.readValue(bytes.get(), Content.class) : blank;
      if (found == null || found.format() != FORMAT || found.term() < 0) {
        throw new IOException("it holds no term in format " + FORMAT);
      }
      return found;
    } catch (IOException | UncheckedIOException unreadable) {
      LOG.warn(
          "Ignoring {}; the switches and etcd hold the term too: {}",
          NAME,
          unreadable.getMessage());
      return blank;
    }
  }
}
