package rioja.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import rioja.cli.Main;
import rioja.lab.Lab;

/** A test class with one browser, in which no script may fail or breach the policy. */
@Timeout(600)
abstract class InABrowser {
  static Browser browser;

  @BeforeAll
  static void startTheBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void endTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  final void noScriptFailed(TestInfo test) throws IOException {
    browser.screenshot("end-" + test.getTestMethod().orElseThrow().getName());
    browser.leave();
    assertThat(browser.errors()).isEmpty();
  }

  /** Runs the rioja command, which must succeed, and gives what it prints. */
  static String rioja(Lab lab, String line, Object... more) {
    List<String> arguments =
        Stream.concat(Stream.of(line.split(" ")), Stream.of(more).map(String::valueOf)).toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(arguments, Map.of("RIOJA_HOME", lab.home().toString()), out, err);
    assertThat(status).as(err.toString(UTF_8)).isZero();
    return out.toString(UTF_8).strip();
  }
}
