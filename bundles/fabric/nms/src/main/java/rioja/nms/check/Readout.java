package rioja.nms.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.Reading;
import rioja.fabric.registers.Csr;
import rioja.fabric.site.Device;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.Template;

/** Reads what the tables and the endpoints really hold, for all the IDs of the site. */
public record Readout(Template template, Fabric fabric, Navigator navigator) {
  public Reading read(ChassisView view, List<NetworkSpec> isolated) {
    NavigableSet<DeviceId> ids = new TreeSet<>(template.ids());
    template.abroad().ids().values().forEach(ids::addAll);
    List<Reading.HeldId> held = new ArrayList<>();
    List<Reading.Table> tables = new ArrayList<>();
    for (ReachedSwitch at : fabric.switches().values()) {
      RouteTable table = navigator.chip(at).routes();
      List<Reading.Run> runs = null;
      for (int number : at.spec().ports()) {
        PortRef port = at.name().port(number);
        if (fabric.port(port).orElseThrow().leadsToData()) {
          runs = runs == null || table.shape().perIngress() ? runs(table, number, ids) : runs;
          tables.add(new Reading.Table(port, runs));
          idBeyond(port).ifPresent(held::add);
        }
      }
    }
    return new Reading(view, held, tables, isolated);
  }

  private List<Reading.Run> runs(RouteTable table, int ingress, SortedSet<DeviceId> ids) {
    Map<DeviceId, Exit> remote = new HashMap<>();
    List<Reading.Run> runs = new ArrayList<>();
    Exit previous = Exit.DROP;
    for (DeviceId id : ids) {
      Exit exit =
          template.ids().contains(id)
              ? table.read(ingress, id)
              : remote.computeIfAbsent(table.remoteEntry(id), e -> table.readRemote(ingress, e));
      if (exit instanceof Exit.Port out) {
        DeviceId first = exit.equals(previous) ? runs.remove(runs.size() - 1).first() : id;
        runs.add(new Reading.Run(first, id, out.number()));
      }
      previous = exit;
    }
    return runs;
  }

  private Optional<Reading.HeldId> idBeyond(PortRef port) {
    if (!(fabric.port(port).orElseThrow().finding() instanceof Finding.Node node)) {
      return Optional.empty();
    }
    Device.Endpoint spec = node.spec();
    if (spec.kind() == Device.Kind.FIXED || spec.equals(template.self())) {
      return Optional.of(new Reading.HeldId(spec.name(), spec.id()));
    }
    try {
      int register = navigator.to(fabric.beyond(port)).read(Csr.BASE_ID);
      DeviceId id = Csr.idIn(register, template.chassis().idSize());
      return Optional.of(new Reading.HeldId(spec.name(), id));
    } catch (NoResponseException silence) {
      return Optional.empty();
    }
  }
}
