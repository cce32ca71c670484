package rioja.nms.discover;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.SwitchTag;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.HostLock;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.site.Chip;
import rioja.fabric.site.Device;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.access.Way;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * The switches that a survey holds. The host lock keeps the other controller's survey out, and a
 * passing tag tells a switch that is met again. Closing gives both back.
 */
final class Camps implements AutoCloseable {
  private record Camp(ReachedSwitch at, int formerTag) {}

  private final Navigator navigator;
  private final Badge badge;
  private final IdSize idSize;
  private final Collection<SwitchDriver> drivers;
  private final List<Camp> camps = new ArrayList<>();
  private final int firstTag;

  /** Takes a number that differs from survey to survey, since one may have been cut short. */
  Camps(
      Navigator navigator,
      Badge badge,
      IdSize idSize,
      Collection<SwitchDriver> drivers,
      short nonce) {
    this.navigator = navigator;
    this.badge = badge;
    this.idSize = idSize;
    this.drivers = drivers;
    firstTag = 0x5300_0000 | Short.toUnsignedInt(nonce) << 8;
  }

  /** In the order in which they were met. */
  List<ReachedSwitch> switches() {
    return camps.stream().map(Camp::at).toList();
  }

  Optional<ReachedSwitch> tagged(int tag) {
    return switches().stream().filter(at -> at.tag() == tag).findAny();
  }

  /** Takes the switch at the end of a way, unless no driver knows it. */
  Optional<ReachedSwitch> pitch(Way way, int formerTag) {
    if (camps.size() == SwitchTag.POSITIONS) {
      throw new RefusedException(
          Reason.CONFLICT,
          "a chassis has at most %d switches; name its fibres' ports with --bridge"
              .formatted(SwitchTag.POSITIONS));
    }
    Optional<ReachedSwitch> found = describe(way);
    found.ifPresent(at -> hold(at, formerTag));
    return found;
  }

  /** The farthest first, since the nearer ones are the way there. */
  @Override
  public void close() {
    for (int index = camps.size() - 1; index >= 0; index--) {
      Camp camp = camps.get(index);
      try {
        Registers device = navigator.to(camp.at().way());
        if (device.read(Csr.COMPONENT_TAG) == camp.at().tag()) {
          device.write(Csr.COMPONENT_TAG, camp.formerTag());
        }
        new HostLock(navigator.once(camp.at().way())).release(badge.lock());
      } catch (FabricException gone) {
        // This controller's next survey frees the lock, and no manager minds it.
      }
    }
  }

  private Optional<ReachedSwitch> describe(Way way) {
    Registers device = navigator.to(way);
    Identity identity = new Identity(device.read(Csr.IDENTITY));
    int features = device.read(Csr.FEATURES);
    int portInfo = device.read(Csr.SWITCH_PORT_INFO);
    DeviceId limit = new DeviceId(device.read(Csr.ROUTE_LIMIT) & 0xFFFF);
    RegisterMap map = RegisterMap.read(device);
    Chip chip = new Chip(Chip.STANDARD, identity, new TableShape.Flat(limit), map);
    DeviceName name = new DeviceName(badge.controller().chassis() + "/sw" + camps.size());
    return SwitchDriver.choose(drivers, chip, identity, features)
        .map(
            driver ->
                new ReachedSwitch(
                    new Device.Switch(
                        name, "", chip, driver.ports(identity, Csr.portTotalIn(portInfo))),
                    new SwitchFacts(identity, map, limit, idSize),
                    features,
                    driver,
                    firstTag | camps.size(),
                    way,
                    Csr.entryPortIn(portInfo)));
  }

  private void hold(ReachedSwitch at, int formerTag) {
    if (!new HostLock(navigator.once(at.way())).take(badge.lock())) {
      throw new RefusedException(
          Reason.CONFLICT,
          "another host is surveying %s; try again, or reset the switch if none is"
              .formatted(at.name()));
    }
    camps.add(new Camp(at, formerTag));
    Verified.write(navigator.to(at.way()), Setting.whole(Csr.COMPONENT_TAG, at.tag()));
    Verified.ensure(
        navigator.to(at),
        navigator.chip(at).routes().settings(Set.of(DeviceId.SCOUT), at.spec().ports()));
  }
}
