package rioja.nms.survey;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import rioja.cluster.role.TenureEndedException;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.SwitchTag;
import rioja.fabric.Term;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Registers;
import rioja.fabric.nms.PortView;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Chip;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.access.Way;
import rioja.nms.plan.BlockedException;

/**
 * Decides whether the device beyond a port is the switch expected, and takes it over if so.
 *
 * <p>Boards of one type look alike, so position decides who a switch is. Its tag only says whether
 * it was met before: it may be stale, or have come along with a board that was moved.
 *
 * @param reached the switches that this walk has reached so far
 */
record SwitchIdentifier(
    Scene scene, Wiring wiring, Fabric known, Map<DeviceName, ReachedSwitch> reached) {
  private static final String DRIVER_MISSING = "driver-missing";

  sealed interface Verdict {}

  record Found(ReachedSwitch reached, boolean newcomer) implements Verdict {}

  record Refused(Finding finding) implements Verdict {}

  /** Its tag names another position, which should be visited first. */
  record Undecided() implements Verdict {}

  /** What a switch says of itself. */
  private record Sighting(Way way, Identity identity, int features, int entryPort, int tag) {}

  /** A switch from the earlier survey, reached by a new way and with today's driver. */
  ReachedSwitch believed(Way way, PortRef entry) {
    ReachedSwitch was = known.switchAt(entry);
    SwitchDriver driver =
        driverFor(was.spec(), was.facts().identity(), was.features())
            .orElseThrow(() -> driverMissing(was.spec(), was.facts().identity()));
    return new ReachedSwitch(
        was.spec(), was.facts(), was.features(), driver, was.tag(), way, entry.number());
  }

  /** The controller's own switch. Nothing is written if it is not the one expected. */
  ReachedSwitch neighbour(PortRef entry) {
    Identity identity = new Identity(scene.navigator().to(Way.NEIGHBOUR).read(Csr.IDENTITY));
    Sighting sighting = sight(Way.NEIGHBOUR, identity);
    Optional<String> mismatch = mismatch(sighting, entry);
    if (mismatch.isPresent()) {
      throw new BlockedException(
          "misplaced-controller",
          "this controller is not where the site file puts it: " + mismatch.get());
    }
    SwitchTag.decode(sighting.tag()).ifPresent(tag -> scene.formerNumbers().add(tag.chassis()));
    return takeOver(sighting, spec(entry));
  }

  /**
   * A switch that a predecessor had in service, and whose settings are therefore left to the audit.
   *
   * @throws FabricException if it is not that switch, or has been reset since
   */
  ReachedSwitch recall(Way way, PortRef entry) {
    Registers device = scene.navigator().to(way);
    Sighting sighting = sight(way, new Identity(device.read(Csr.IDENTITY)));
    if (mismatch(sighting, entry).isEmpty()
        && scene.template().switchTagged(sighting.tag()).equals(Optional.of(entry.device()))) {
      ReachedSwitch found = describe(sighting, spec(entry));
      if (new SerialPort(device, found.facts().map(), entry.number()).gate() == PortGate.OPEN) {
        claim(found, sighting);
        return found;
      }
    }
    throw new FabricException(entry.device() + " is not as the last primary left it");
  }

  Verdict identify(LinkMender.End near, PortRef far, Identity identity, boolean lastChance) {
    Sighting sighting = sight(near.onward(), identity);
    Optional<String> mismatch = mismatch(sighting, far);
    if (mismatch.isPresent()) {
      return new Refused(Finding.unexpected(mismatch.get()));
    }
    if (belongsToAnotherChassis(sighting)) {
      return miscabled(far, "a switch of another chassis");
    }
    Optional<DeviceName> tagged = scene.template().switchTagged(sighting.tag());
    ReachedSwitch met = reached.get(far.device());
    if (met != null) {
      if (sighting.tag() == met.tag()) {
        return new Found(met, false);
      }
      // If the switch that was met is gone or changed, this one may be it after all.
      requireUnchanged(met);
      return miscabled(far, tagged.map(DeviceName::text).orElse("another switch"));
    }
    Optional<DeviceName> elsewhere = tagged.filter(name -> !name.equals(far.device()));
    Optional<ReachedSwitch> namesake = elsewhere.map(reached::get);
    if (namesake.isPresent() && sameDevice(sighting, namesake.get())) {
      return miscabled(far, namesake.get().name().text());
    }
    return elsewhere.isEmpty() || lastChance ? admit(sighting, near, far) : new Undecided();
  }

  private Verdict admit(Sighting sighting, LinkMender.End near, PortRef far) {
    Device.Switch spec = spec(far);
    ReachedSwitch was = known.switches().get(spec.name());
    if (was != null && was.tag() == sighting.tag() && was.spec().equals(spec)) {
      return new Found(believed(sighting.way(), far), false);
    }
    try {
      return new Found(takeOver(sighting, spec), true);
    } catch (BlockedException unfit) {
      if (near.gate() == PortGate.OPEN && SwitchTag.decode(sighting.tag()).isPresent()) {
        // It is in service, and a driver that is being replaced must not cost it its routes.
        throw unfit;
      }
      PortView.State state =
          unfit.kind().equals(DRIVER_MISSING)
              ? PortView.State.NO_DRIVER
              : PortView.State.UNEXPECTED;
      return new Refused(new Finding.Closed(state, Objects.requireNonNull(unfit.getMessage())));
    }
  }

  private boolean belongsToAnotherChassis(Sighting sighting) {
    return SwitchTag.decode(sighting.tag())
        .map(SwitchTag::chassis)
        .filter(number -> !scene.formerNumbers().contains(number))
        .filter(scene.template()::numbersAnotherChassis)
        .isPresent();
  }

  private ReachedSwitch takeOver(Sighting sighting, Device.Switch spec) {
    ReachedSwitch found = describe(sighting, spec);
    Registers device = scene.navigator().to(sighting.way());
    claim(found, sighting)
        .settings(scene.template().tableIds(), spec.ports())
        .forEach(each -> Verified.write(device, each));
    return found;
  }

  /** The switch as it will be once it is claimed. */
  private ReachedSwitch describe(Sighting sighting, Device.Switch spec) {
    SwitchDriver driver =
        driverFor(spec, sighting.identity(), sighting.features())
            .orElseThrow(() -> driverMissing(spec, sighting.identity()));
    Registers device = scene.navigator().to(sighting.way());
    SwitchFacts facts =
        new SwitchFacts(
            sighting.identity(),
            RegisterMap.read(device),
            new DeviceId(device.read(Csr.ROUTE_LIMIT) & 0xFFFF),
            scene.template().chassis().idSize());
    int tag = scene.template().tagOf(spec.name(), scene.tenure().term()).encode();
    return new ReachedSwitch(
        spec, facts, sighting.features(), driver, tag, sighting.way(), sighting.entryPort());
  }

  /** Locks out a deposed peer, tags the switch with this term, and gives its table. */
  private RouteTable claim(ReachedSwitch found, Sighting sighting) {
    Registers device = scene.navigator().to(found.way());
    scene
        .template()
        .peerPort()
        .filter(port -> port.device().equals(found.name()) && scene.tenure().peerFenced())
        .ifPresent(
            port ->
                new SerialPort(device, found.facts().map(), port.number())
                    .setGate(PortGate.LOCKED));
    RouteTable table = found.driver().open(device, found.facts()).routes();
    if (!table.shape().holds(scene.template().tableIds())) {
      throw new BlockedException(
          "table-too-small",
          "the route table of %s cannot hold this chassis's IDs".formatted(found.name()));
    }
    if (found.tag() != sighting.tag()) {
      Verified.write(device, Setting.whole(Csr.COMPONENT_TAG, found.tag()));
    }
    scene.navigator().forget(found.name());
    return table;
  }

  private Sighting sight(Way way, Identity identity) {
    Registers device = scene.navigator().to(way);
    int features = device.read(Csr.FEATURES);
    if ((features & Csr.FEATURE_SWITCH) == 0) {
      return new Sighting(way, identity, features, 0, 0);
    }
    int entryPort = Csr.entryPortIn(device.read(Csr.SWITCH_PORT_INFO));
    int tag = device.read(Csr.COMPONENT_TAG);
    yieldToLaterTerm(tag);
    return new Sighting(way, identity, features, entryPort, tag);
  }

  private void yieldToLaterTerm(int register) {
    Term own = scene.tenure().term();
    Term written =
        SwitchTag.decode(register)
            .filter(tag -> tag.chassis() == scene.template().chassis().number())
            .map(tag -> tag.term(own))
            .orElse(Term.NONE);
    if (written.isAfter(own)) {
      scene.tenure().supersededBy(written);
      throw new TenureEndedException(own);
    }
  }

  private Optional<String> mismatch(Sighting sighting, PortRef expected) {
    Chip chip = spec(expected).chip();
    String found;
    if ((sighting.features() & Csr.FEATURE_SWITCH) == 0) {
      found = "an endpoint (%s)".formatted(sighting.identity());
    } else if (chip.identity() != null && !sighting.identity().equals(chip.identity())) {
      found = "another type of switch (%s)".formatted(sighting.identity());
    } else if (sighting.entryPort() != expected.number()) {
      String name =
          scene.template().switchTagged(sighting.tag()).map(DeviceName::text).orElse("a switch");
      found = "port %d of %s".formatted(sighting.entryPort(), name);
    } else {
      return Optional.empty();
    }
    return Optional.of("expected %s (%s), found %s".formatted(expected, chip.name(), found));
  }

  /**
   * Tells a second cable to one switch from a moved board, by marking one and reading the other.
   */
  private boolean sameDevice(Sighting sighting, ReachedSwitch namesake) {
    requireUnchanged(namesake);
    if (sighting.tag() != namesake.tag()) {
      return false;
    }
    Registers device = scene.navigator().to(sighting.way());
    // The mark keeps the position, and an earlier term misleads nobody.
    Term earlier = new Term(scene.tenure().term().number() - 1);
    int mark = scene.template().tagOf(namesake.name(), earlier).encode();
    Verified.write(device, Setting.whole(Csr.COMPONENT_TAG, mark));
    boolean same = scene.navigator().to(namesake.way()).read(Csr.COMPONENT_TAG) == mark;
    Verified.write(device, Setting.whole(Csr.COMPONENT_TAG, namesake.tag()));
    return same;
  }

  private void requireUnchanged(ReachedSwitch met) {
    if (scene.navigator().to(met.way()).read(Csr.COMPONENT_TAG) != met.tag()) {
      throw new FabricException(met.name() + " changed during the survey");
    }
  }

  private static Verdict miscabled(PortRef expected, String found) {
    return new Refused(Finding.unexpected("expected %s, found %s".formatted(expected, found)));
  }

  private Optional<SwitchDriver> driverFor(Device.Switch spec, Identity identity, int features) {
    return SwitchDriver.choose(scene.drivers(), spec.chip(), identity, features);
  }

  private static BlockedException driverMissing(Device.Switch spec, Identity identity) {
    return new BlockedException(
        DRIVER_MISSING,
        "no driver is installed for %s (%s, identity %s); install its bundle"
            .formatted(spec.name(), spec.chip().name(), identity));
  }

  private Device.Switch spec(PortRef port) {
    return (Device.Switch) wiring.device(port.device()).orElseThrow();
  }
}
