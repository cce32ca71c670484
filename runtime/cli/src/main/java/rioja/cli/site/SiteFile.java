package rioja.cli.site;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import rioja.cli.Session;
import rioja.cli.TextFiles;
import rioja.fabric.ChassisName;
import rioja.fabric.site.Site;
import rioja.http.documents.Problem;
import rioja.site.SiteFiles;

/** A site file on this machine. */
final class SiteFile {
  private SiteFile() {}

  static Site read(Path file) {
    return new SiteFiles().read(file.toString(), TextFiles.readSite(file));
  }

  /** Refuses a {@code --chassis} that a site lacks. */
  static Predicate<ChassisName> chosen(Session session, List<ChassisName> all) {
    Optional<ChassisName> only = session.chosenChassis();
    if (only.isPresent() && !all.contains(only.get())) {
      throw Problem.Kind.NOT_FOUND.because("the site has no chassis " + only.get());
    }
    return name -> only.map(name::equals).orElse(true);
  }
}
