package rioja.lab.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import rioja.lab.Release;
import rioja.lab.host.ProcessIdentity;

/** A {@code RIOJA_HOME}, used through the release's real command. */
record Home(Path directory) {
  static final Path SMALL = Release.locate().example("small");

  record Outcome(int status, String output) {}

  Process launch(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(Release.locate().cli().toString()));
    command.addAll(List.of(arguments));
    // A build that runs in the background ignores SIGINT, and its children would too.
    command.addAll(0, List.of("env", "--default-signal=INT", "RIOJA_HOME=" + directory));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  Outcome run(String... arguments) throws IOException, InterruptedException {
    Process process = launch(arguments);
    String output = new String(process.getInputStream().readAllBytes());
    return new Outcome(process.waitFor(), output);
  }

  /** Every live process whose arguments name this home, whoever its parent is. */
  List<ProcessIdentity> processes() {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(directory.toString()))
        .flatMap(process -> ProcessIdentity.of(process.pid()).stream())
        .toList();
  }

  static void signal(String signal, long pid) throws IOException, InterruptedException {
    Process kill = new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid).start();
    assertThat(kill.waitFor()).isZero();
  }
}
