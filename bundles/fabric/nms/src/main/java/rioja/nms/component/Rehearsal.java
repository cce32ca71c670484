package rioja.nms.component;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import rioja.cluster.records.Alarm;
import rioja.cluster.role.Tenure;
import rioja.cluster.role.TenureEndedException;
import rioja.fabric.Term;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.mport.Mport;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.routing.RoutingEngine;
import rioja.nms.Manager;
import rioja.nms.Meter;
import rioja.nms.Orders;
import rioja.nms.Pace;
import rioja.nms.Surroundings;
import rioja.nms.report.Happening;

/**
 * Warms a standby's JVM: managers bring a {@link Mockup} up and take it over, so that a real
 * takeover finds its code linked and compiled. Nothing reaches the fabric or the records.
 */
final class Rehearsal implements Surroundings {
  /** One bring-up, and then takeovers. */
  private static final int ROUNDS = 4;

  private record MockTenure(Term term, Mport mport, boolean peerFenced) implements Tenure {
    @Override
    public void supersededBy(Term later) {}
  }

  private final Orders orders;
  private final Collection<SwitchDriver> drivers;
  private final Optional<RoutingEngine> engine;
  private final Mockup mockup;
  private Optional<ChassisView> view = Optional.empty();
  private int rounds;

  /** A round is broken off, to be repeated later, as soon as there is {@code realWork}. */
  Rehearsal(
      Orders orders,
      Collection<SwitchDriver> drivers,
      Optional<RoutingEngine> engine,
      BooleanSupplier realWork) {
    this.orders = orders;
    this.drivers = drivers.stream().<SwitchDriver>map(MockupDriver::new).toList();
    this.engine = engine;
    mockup =
        new Mockup(
            orders.template(),
            () -> {
              if (realWork.getAsBoolean()) {
                throw new TenureEndedException(Term.NONE);
              }
            });
  }

  /** Plays the rounds that are left. One that throws is not tried again. */
  void play() {
    while (rounds < ROUNDS) {
      orders.template().chassis().slots().stream()
          .findFirst()
          .ifPresent(slot -> mockup.swap(slot.name()));
      rounds++;
      Tenure tenure = new MockTenure(new Term(rounds), mockup, rounds > 1);
      try {
        new Manager(tenure, orders, view, Pace.DEFAULT, new Meter(), this).step();
      } catch (TenureEndedException brokenOff) {
        rounds--;
        return;
      }
    }
  }

  /** The mock-up as the last round that finished saw it. */
  Optional<ChassisView> view() {
    return view;
  }

  @Override
  public Collection<SwitchDriver> drivers() {
    return drivers;
  }

  @Override
  public Optional<RoutingEngine> engine() {
    return engine;
  }

  @Override
  public boolean confirmsCharter(ChassisView view, Term term) {
    return true;
  }

  @Override
  public long nowMillis() {
    return 0;
  }

  @Override
  public void pause(long millis) {}

  @Override
  public void publish(ChassisView next) {
    view = Optional.of(next);
  }

  @Override
  public void record(Happening happening) {}

  @Override
  public void setAlarms(List<Alarm> alarms) {}
}
