package rioja.cnms;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.ChassisCalls;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.RoutingEngine;

/**
 * All that a CNMS needs of its board. Each write is durable on return and fenced by the term; one
 * that is refused or in doubt throws, and the CNMS that made it must not be used again.
 */
public interface Surroundings {
  long nowMillis();

  /** The name of the engine that the settings choose. */
  String engineName();

  /** That engine, if it is installed. */
  Optional<RoutingEngine> engine();

  /** Stores grants, and in the same step or before it deletes the basis. */
  void store(List<Grant> grants);

  /** Stores the basis of a finished plan, and deletes the grants of chassis that are gone. */
  void conclude(Basis basis, List<ChassisName> gone);

  void setRouteWanted(WantedRoute route, boolean wanted);

  /**
   * Asks the primary of a chassis, without waiting. The CNMS must be stepped once the future
   * completes, and gives up on it by its own clock.
   */
  CompletableFuture<ChassisCalls.Receipt> send(
      ChassisName chassis, ChassisCalls.Errand errand, Duration deadline);

  void record(String kind, String subject, String message);

  void setAlarms(List<Alarm> alarms);
}
