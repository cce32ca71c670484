package rioja.board;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.platform.Board;
import rioja.platform.BoardName;

class LocalBoardTest {
  private static final byte[] OLD = {1, 2, 3};
  private static final byte[] NEW = {4};

  @TempDir Path home;

  private Board boot() {
    return new LocalBoard(new BoardName("c0/ctl0"), home.resolve("var/data"), Optional.empty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "c0/", "/c0", "c0/../ctl0", "c0 ctl0", "a/b/c/d", "c0/ctl0\n"})
  void aNameThatIsUnsafeInAKeyIsRefused(String name) {
    assertThatThrownBy(() -> new BoardName(name)).hasMessageContaining("does not name a board");
  }

  @Test
  void aSavedFileIsThereAfterARestart() {
    assertThat(boot().load("term.json")).isEmpty();
    boot().save("term.json", OLD);
    boot().save("term.json", NEW);
    assertThat(boot().load("term.json")).contains(NEW);
  }

  @Test
  void savingTheSameContentWritesNothing() throws IOException {
    boot().save("term.json", OLD);
    Path file =
        Files.setLastModifiedTime(home.resolve("var/data/term.json"), FileTime.fromMillis(0));
    boot().save("term.json", OLD.clone());
    assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();
  }

  @Test
  void aFailedSaveLeavesTheOldContent() throws IOException {
    boot().save("term.json", OLD);
    Files.createDirectory(home.resolve("var/data/.term.json"));
    assertThatThrownBy(() -> boot().save("term.json", NEW))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("term.json");
    assertThat(boot().load("term.json")).contains(OLD);
  }

  @Test
  void anInterruptedThreadStillSaves() {
    Thread.currentThread().interrupt();
    try {
      boot().save("term.json", OLD);
      boot().save("term.json", NEW);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(boot().load("term.json")).contains(NEW);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "../term", "a/b", ".term.json"})
  void aNameThatIsNotAPlainFileNameIsRefused(String name) {
    assertThatThrownBy(() -> boot().save(name, OLD)).isInstanceOf(IllegalArgumentException.class);
  }
}
