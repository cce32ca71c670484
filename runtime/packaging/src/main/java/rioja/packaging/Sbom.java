package rioja.packaging;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.platform.Json;

/** Completes the CycloneDX bill that Maven wrote for the libraries. */
final class Sbom {
  /** Something that an image holds beside the jars. */
  record Program(String name, @Nullable String version, String sha256) {}

  private Sbom() {}

  static String of(Path libraries, List<Program> programs) throws IOException {
    ObjectNode bill = (ObjectNode) Json.newMapper().readTree(libraries.toFile());
    for (Program program : programs) {
      ObjectNode component = bill.withArrayProperty("components").addObject();
      component.put("type", "application").put("name", program.name());
      if (program.version() != null) {
        component.put("version", program.version());
      }
      component
          .putArray("hashes")
          .addObject()
          .put("alg", "SHA-256")
          .put("content", program.sha256());
    }
    return bill.toPrettyString() + "\n";
  }
}
