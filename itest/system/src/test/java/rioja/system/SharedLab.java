package rioja.system;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.host.Directories;

/** The one lab that the tests take turns with. It ends with the run. */
final class SharedLab implements ParameterResolver {
  static final List<String> CONTROLLERS = List.of("c0/ctl0", "c0/ctl1");

  private record Running(Lab lab) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      lab.close();
      Directories.delete(lab.home());
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Lab.class;
  }

  @Override
  public Lab resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(Running.class, any -> start(), Running.class)
        .lab();
  }

  private static Running start() {
    try {
      Path home = Files.createTempDirectory("rioja-system");
      return new Running(Lab.up(home, LabPlan.of("site.yaml", Sites.USUAL)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
