package rioja.records;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.fabric.nms.ChassisView;
import rioja.platform.Board;

/**
 * Carries this board's last view across a restart of the bundle. A manager that restarts with it
 * would otherwise begin before the store is read, and have nothing to compare the fabric with.
 */
final class KeptView {
  /** The launch is that of the framework: after a boot, the view may be old or from elsewhere. */
  record Content(String launch, @Nullable ChassisView view) {}

  private final LocalFile<Content> file;
  private final String launch;

  KeptView(Board board, String launch) {
    this.file = new LocalFile<>(board, "view.json", Content.class);
    this.launch = launch;
  }

  void keep(ChassisView view) {
    file.save(new Content(launch, view));
  }

  /** Gives a view only once, or a later save that fails would leave it to pass for the newest. */
  Optional<ChassisView> take() {
    Optional<ChassisView> view =
        file.load().filter(kept -> launch.equals(kept.launch())).map(Content::view);
    if (view.isPresent()) {
      file.save(new Content(launch, null));
    }
    return view.filter(any -> file.trouble().isEmpty());
  }
}
