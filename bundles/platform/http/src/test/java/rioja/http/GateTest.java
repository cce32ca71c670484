package rioja.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

class GateTest {
  private Path file;
  private Gate gate;

  @BeforeEach
  void writeAToken(@TempDir Path directory) throws IOException {
    file = Files.writeString(directory.resolve("token"), "sesame\r\n");
    gate = new Gate(file.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bearer sesame", "bearer sesame", "BEARER   sesame "})
  void theTokenAdmitsHoweverTheSchemeIsSpelt(String header) {
    assertThatCode(() -> gate.admit(header)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(
      strings = {
        "",
        "sesame",
        "Bearer ",
        "Bearer sesam",
        "Bearer sesame2",
        "Bearer Sesame",
        "Basic sesame"
      })
  void nothingElseDoes(String header) {
    assertThat(refusal(gate, header).kind()).isEqualTo(Problem.Kind.UNAUTHORIZED);
  }

  @Test
  void aNewTokenReplacesTheOldAtOnce() throws IOException {
    gate.admit("Bearer sesame");
    Files.writeString(file, "barley");

    gate.admit("Bearer barley");
    assertThat(refusal(gate, "Bearer sesame").kind()).isEqualTo(Problem.Kind.UNAUTHORIZED);
  }

  @Test
  void aBoardWithNoTokenAdmitsNobodyAndKeepsItsPathsToItself() throws IOException {
    Files.writeString(file, "\n");

    for (Gate shut : List.of(gate, new Gate(""), new Gate(file + ".missing"))) {
      Problem problem = refusal(shut, "Bearer ");
      assertThat(problem.kind()).isEqualTo(Problem.Kind.UNAVAILABLE);
      assertThat(problem.detail()).contains("tokenFile").doesNotContain(file.toString());
    }
  }

  private static Problem refusal(Gate gate, String header) {
    return catchThrowableOfType(ProblemException.class, () -> gate.admit(header)).problem();
  }
}
