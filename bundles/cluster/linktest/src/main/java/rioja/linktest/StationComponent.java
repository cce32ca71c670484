package rioja.linktest;

import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Responder;
import rioja.fabric.mport.Mport;
import rioja.platform.Board;

/** Lets this board be an end of a test, whatever its role. It takes no part in management. */
@Component
public final class StationComponent implements Responder {
  private final Station station;

  @Activate
  public StationComponent(@Reference Board board, @Reference Mport mport) {
    station = new Station(board.name(), mport, System::nanoTime);
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    return station.handlers();
  }

  @Deactivate
  void deactivate() {
    station.close();
  }
}
