package rioja.site;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.LinkMode;
import rioja.fabric.TableShape;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.site.Chip;
import rioja.fabric.site.Device;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.RoutingPolicy;
import rioja.site.Draft.End;
import rioja.site.Draft.EndpointPart;
import rioja.site.Draft.IdRange;
import rioja.site.Draft.Placement;
import rioja.site.Draft.SwitchPart;
import rioja.site.Draft.Template;
import rioja.site.Draft.Wire;

/**
 * Turns an RRMAP {@code fmd.conf} into a site of one chassis. The draft keeps the lines of that
 * file, so the checks of every site point into it.
 */
public final class RrmapImport {
  /** What was left out or decided, with the first line that it concerns. */
  public record Note(int line, String text) {}

  /** The text of a valid site file. */
  public record Imported(String site, List<Note> notes) {}

  private final RrmapFile source;
  private final Faults faults;
  private final RrmapFile.Master master;
  private final IdSize idSize;
  private final Template template;
  private final Map<End, LinkMode> modes = new HashMap<>();
  private final List<Note> notes = new ArrayList<>();

  private RrmapImport(RrmapFile source, @Nullable IdSize wanted, Faults faults) {
    this.source = source;
    this.faults = faults;
    requireCabling(source);
    master =
        source
            .master()
            .orElseThrow(() -> new Flaw(1, "no MASTER_INFO says which endpoint runs the manager"));
    idSize = wanted == null ? master.size() : wanted;
    template = Template.empty(master.line(), "rrmap", "the fabric");
  }

  /**
   * Converts a whole file.
   *
   * @param idSize which of the endpoints' IDs to keep; null for the size of the master's
   * @throws InvalidSiteException with what is wrong, and where
   */
  public static Imported convert(
      String file, String text, ChassisName chassis, @Nullable IdSize idSize) {
    Faults faults = new Faults(file);
    try {
      RrmapFile source = new RrmapFile(new RrmapWords(text, faults));
      faults.refuseIfAny();
      RrmapImport work = new RrmapImport(source, idSize, faults);
      Draft draft = work.draft(chassis);
      faults.refuseIfAny();
      SiteFiles.check(file, draft);
      List<Note> notes = work.notes();
      return new Imported(ImportedText.of(draft, notes), notes);
    } catch (Flaw flaw) {
      throw faults.fatal(flaw.line(), flaw.reason());
    }
  }

  private static void requireCabling(RrmapFile source) {
    if (source.omissions.isEmpty() && source.cables.isEmpty()) {
      throw new Flaw(1, "the file is empty");
    }
    Integer auto = source.omissions.get(Omission.AUTO);
    if (source.switches.isEmpty() && auto != null) {
      throw new Flaw(
          auto,
          "AUTO leaves it to RRMAP to find the fabric, so there is no cabling to import; describe"
              + " it in a site file, starting from the example small.yaml");
    }
    if (source.switches.isEmpty()) {
      throw new Flaw(
          source.omissions.getOrDefault(Omission.MPORT, 1),
          "the file has no SWITCH, as is usual on a slave; import the master's file");
    }
  }

  private Draft draft(ChassisName chassis) {
    RrmapFile.Endpoint controller = controller();
    int number = idSize == IdSize.BITS_8 ? 1 : chassisNumber(controller);
    faults.attemptEach(source.switches, this::addSwitch);
    faults.attemptEach(
        source.endpoints, each -> addEndpoint(each, each.equals(controller), number));
    source.cables.forEach(this::addCable);
    IdRange ids =
        idSize == IdSize.BITS_8
            ? new IdRange(master.line(), 0, IdCheck.span(template) - 1)
            : Placement.domain(master.line(), number);
    return new Draft(
        idSize,
        List.of(),
        List.of(template),
        List.of(new Placement(master.line(), chassis.text(), number, template, ids, List.of())),
        List.of(),
        List.of(),
        List.of(),
        RoutingPolicy.ALL_PAIRS,
        null);
  }

  private RrmapFile.Endpoint controller() {
    return source.endpoints.stream()
        .filter(each -> Integer.valueOf(master.id()).equals(each.ids().get(master.size())))
        .findFirst()
        .orElseThrow(
            () ->
                new Flaw(
                    master.line(),
                    "no ENDPOINT has the master's ID %s, so none can be the controller",
                    new DeviceId(master.id())));
  }

  private int chassisNumber(RrmapFile.Endpoint controller) {
    DeviceId id = idOf(controller);
    if (id.domain() < 1 || id.domain() > Placement.HIGHEST_NUMBER) {
      throw unkept(controller, "its high byte must be a chassis number, from 1 to 0xFE");
    }
    return id.domain();
  }

  private void addEndpoint(RrmapFile.Endpoint endpoint, boolean controller, int number) {
    DeviceId id = idOf(endpoint);
    if (idSize == IdSize.BITS_16 && id.domain() != number) {
      throw unkept(
          endpoint, "all IDs of a chassis have the master's high byte, 0x%02X".formatted(number));
    }
    if (endpoint.ids().size() > 1) {
      source.omissions.putIfAbsent(Omission.OTHER_IDS, endpoint.line());
    }
    Device.Kind kind = controller ? Device.Kind.CONTROLLER : Device.Kind.PAYLOAD;
    DeviceFormat.declare(
        new EndpointPart(endpoint.line(), endpoint.name(), "", id.device(), kind, null),
        template.parts());
    modes.put(new End(End.NO_SLOT, endpoint.name(), 0), endpoint.mode());
  }

  private DeviceId idOf(RrmapFile.Endpoint endpoint) {
    Integer id = endpoint.ids().get(idSize);
    if (id == null) {
      throw new Flaw(endpoint.line(), "%s has no ID of %d bits", endpoint.name(), idSize.bits());
    }
    return new DeviceId(id);
  }

  private Flaw unkept(RrmapFile.Endpoint endpoint, String rule) {
    return new Flaw(
        endpoint.line(),
        "%s cannot keep the 16-bit ID 0x%04X: %s%s",
        endpoint.name(),
        idOf(endpoint).value(),
        rule,
        endpoint.ids().containsKey(IdSize.BITS_8) ? "; --id-size 8 keeps the dev08 IDs" : "");
  }

  private void addSwitch(RrmapFile.Switch declared) {
    List<Integer> ports = List.copyOf(declared.ports().keySet());
    if (ports.isEmpty()) {
      throw new Flaw(declared.line(), "the switch %s has no PORT", declared.name());
    }
    // RRMAP's own template spells the RXS so.
    ChipModel model =
        ChipModel.find(declared.type().replaceFirst("(?i)^RSX", "RXS"))
            .orElseGet(() -> standard(declared, ports));
    declared
        .ports()
        .forEach(
            (number, port) -> {
              modes.put(new End(End.NO_SLOT, declared.name(), number), port.mode());
              if (!model.ports().contains(number)) {
                faults.add(
                    new Flaw(
                        port.line(),
                        "a %s has no port %d; it has %s",
                        model.chip().name(),
                        number,
                        ChipModel.describe(model.ports())));
              }
            });
    DeviceFormat.declare(
        new SwitchPart(declared.line(), declared.name(), "", model, ports), template.parts());
  }

  private ChipModel standard(RrmapFile.Switch declared, List<Integer> ports) {
    notes.add(
        new Note(
            declared.line(),
            "%s is taken for a standard switch, as the type %s is none of %s"
                .formatted(
                    declared.name(),
                    Words.quote(declared.type()),
                    String.join(", ", ChipModel.NAMES.subList(0, ChipModel.NAMES.size() - 1)))));
    TableShape table = new TableShape.Flat(idSize.probe());
    return ChipModel.standard(new Chip(Chip.STANDARD, null, table, RegisterMap.USUAL_MAP_I), ports);
  }

  /** An end that is not declared has no mode, and the site's checks refuse it. */
  private void addCable(RrmapFile.Cable cable) {
    LinkMode a = modes.get(cable.a());
    LinkMode b = modes.get(cable.b());
    LinkMode mode = a;
    if (a != null && b != null && !a.equals(b)) {
      mode = new LinkMode(Math.min(a.lanes(), b.lanes()), Math.min(a.gbaud(), b.gbaud()));
      notes.add(
          new Note(
              cable.line(),
              "%s is set to %s and %s to %s; the link is expected at %s"
                  .formatted(cable.a(), a, cable.b(), b, mode)));
    }
    template.traces().add(new Wire(cable.line(), spelt(cable.a()), spelt(cable.b()), mode));
  }

  /** A site file names an endpoint without its only port. */
  private End spelt(End end) {
    return end.port() == 0 && template.parts().get(end.name()) instanceof EndpointPart
        ? new End(End.NO_SLOT, end.name(), End.NO_PORT)
        : end;
  }

  private List<Note> notes() {
    List<Note> all = new ArrayList<>(notes);
    source.omissions.forEach((what, line) -> all.add(new Note(line, what.note())));
    return all.stream().sorted(Comparator.comparingInt(Note::line)).toList();
  }
}
