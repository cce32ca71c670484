package rioja.agency.component;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Responder;
import rioja.cluster.store.Store;
import rioja.cluster.upgrade.Drainable;
import rioja.fabric.DeviceName;
import rioja.platform.Board;

/** Makes this board an agency: it registers, and runs each part that is assigned to it. */
@Component(
    immediate = true,
    service = {Responder.class, Drainable.class},
    configurationPid = "rioja.agency")
@Designate(ocd = AgencyComponent.Config.class)
public final class AgencyComponent implements Responder, Drainable {
  @ObjectClassDefinition(name = "Rioja grid agency")
  @interface Config {
    @AttributeDefinition(description = "The cores that it offers; 0 for all")
    int cores() default 0;

    @AttributeDefinition(description = "How much of each it uses, in percent")
    int percent() default 100;

    @AttributeDefinition(description = "This board's endpoint in the fabric, if it has one")
    String endpoint() default "";

    @AttributeDefinition(description = "A directory whose files agents may use")
    String data() default "";

    @AttributeDefinition(description = "The time between two checkpoints of a part")
    long checkpointMillis() default 2000;

    @AttributeDefinition(description = "For how long an unused agent stays installed")
    long lingerMillis() default 60_000;
  }

  private final Agency agency;
  private final Shutter shutter;

  @Activate
  public AgencyComponent(
      @Reference Board board, @Reference Store store, BundleContext context, Config config) {
    if (config.cores() < 0
        || config.percent() < 1
        || config.percent() > 100
        || config.checkpointMillis() < 10) {
      throw new IllegalArgumentException(
          "rioja.agency needs cores from 0, a percent from 1 to 100, and checkpointMillis from 10");
    }
    agency =
        new Agency(
            board,
            store,
            context,
            new Agency.Terms(
                config.cores() == 0 ? Runtime.getRuntime().availableProcessors() : config.cores(),
                config.percent() / 100.0,
                Optional.of(config.endpoint()).filter(text -> !text.isEmpty()).map(DeviceName::new),
                Optional.of(config.data()).filter(text -> !text.isEmpty()).map(Path::of),
                config.checkpointMillis(),
                config.lingerMillis()));
    shutter = new Shutter(store, board.name());
    agency.start();
  }

  @Deactivate
  void deactivate() throws InterruptedException {
    agency.stop();
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    return agency.handlers();
  }

  @Override
  public boolean drain() {
    return shutter.drain();
  }

  @Override
  public void resume() {
    shutter.resume();
  }
}
