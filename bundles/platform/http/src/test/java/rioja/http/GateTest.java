package rioja.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.cluster.access.Accounts;
import rioja.cluster.access.Caller;
import rioja.cluster.access.NewToken;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

class GateTest {
  private static final Accounts NOBODY =
      (Accounts)
          java.lang.reflect.Proxy.newProxyInstance(
              Accounts.class.getClassLoader(),
              new Class<?>[] {Accounts.class},
              (self, method, arguments) -> Optional.empty());

  private Path file;
  private Gate gate;

  @BeforeEach
  void writeAHash(@TempDir Path directory) throws IOException {
    file = Files.writeString(directory.resolve("hash"), NewToken.hash("sesame") + "  -\r\n");
    gate = new Gate(file.toString(), () -> NOBODY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bearer sesame", "bearer sesame", "BEARER   sesame "})
  void theRootTokenAdmitsHoweverTheSchemeIsSpelt(String header) {
    assertThat(gate.admit(header)).isEqualTo(Caller.ROOT);
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", "sesame", "Bearer ", "Bearer sesam", "Bearer Sesame", "Basic sesame"})
  void nothingElseDoes(String header) {
    assertThat(refusal(gate, header).kind()).isEqualTo(Problem.Kind.UNAUTHORIZED);
  }

  @Test
  void theHashIsNoTokenAndANewOneCountsAtOnce() throws IOException {
    assertThat(refusal(gate, "Bearer " + NewToken.hash("sesame")).status()).isEqualTo(401);

    Files.writeString(file, NewToken.hash("barley"));

    assertThat(gate.admit("Bearer barley")).isEqualTo(Caller.ROOT);
    assertThat(refusal(gate, "Bearer sesame").status()).isEqualTo(401);
  }

  @Test
  void aBoardWithNoHashHasNoRootAndKeepsItsPathsToItself() throws IOException {
    Files.writeString(file, NewToken.hash(""));
    assertThat(refusal(gate, "Bearer  ").status()).isEqualTo(401);
    Files.writeString(file, "\n");
    for (String name : List.of(file.toString(), "", file + ".missing")) {
      Problem problem = refusal(new Gate(name, () -> NOBODY), "Bearer sesame");
      assertThat(problem.status()).isEqualTo(401);
      assertThat(problem.detail()).doesNotContain(file.toString());
    }
  }

  private static Problem refusal(Gate gate, String header) {
    return catchThrowableOfType(ProblemException.class, () -> gate.admit(header)).problem();
  }
}
