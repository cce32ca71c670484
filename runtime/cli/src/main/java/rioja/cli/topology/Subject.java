package rioja.cli.topology;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.cli.Session;
import rioja.fabric.ChassisName;
import rioja.http.documents.Problem;

/**
 * The fabric that a command looks at.
 *
 * @param declared whether it is from a site file, which may hold several regions
 */
record Subject(Snapshot snapshot, boolean declared) {
  /** Of a file or else of the region, and of only the chosen chassis if there is one. */
  static Subject of(Session session, @Nullable Path file) {
    if (file == null) {
      return new Subject(Snapshots.live(session.listings()), false);
    }
    TopologyFile content = TopologyFile.read(file);
    Snapshot whole = content.nearest(Snapshot.EMPTY);
    Optional<ChassisName> chosen = session.chosenChassis();
    if (chosen.isPresent() && !whole.chassis().contains(chosen.get())) {
      throw Problem.Kind.NOT_FOUND.because(file + " has no chassis " + chosen.get());
    }
    return new Subject(
        chosen.map(name -> whole.only(name::equals)).orElse(whole),
        content instanceof TopologyFile.Declared);
  }
}
