package rioja.site;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.yaml.snakeyaml.error.YAMLException;
import rioja.fabric.ChassisName;
import rioja.fabric.IdSize;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.InvalidSiteException.Fault;
import rioja.fabric.site.Site;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.site.Draft.Fibre;
import rioja.site.Draft.IdRange;
import rioja.site.Draft.Placement;
import rioja.site.Draft.Region;
import rioja.site.Draft.Template;

/**
 * Adds a chassis to the text of a site file, or removes one, keeping its comments and layout. Each
 * change is made twice, to the site and to its text, and stands only if the text reads as that
 * site.
 */
public final class SiteEditor {
  /**
   * A text with a new chassis.
   *
   * @param ids its share of the ID space, as a site file spells a range
   */
  public record Addition(String text, int number, String ids) {}

  private static final String BY_HAND =
      "; save it with 'rioja site show', edit the file, and 'rioja apply' it";

  private final String file;
  private final String text;
  private final Draft draft;
  private final Site site;

  /**
   * Reads a site.
   *
   * @throws RefusedException if it is wrong, or a neutral fabric
   */
  public SiteEditor(String file, String text) {
    SiteFiles.Reading reading = SiteFiles.readFully(file, text);
    if (reading.neutral()) {
      throw new RefusedException(
          Reason.CONFLICT, file + " is a neutral fabric, which has no templates" + BY_HAND);
    }
    this.file = file;
    this.text = text;
    this.draft = reading.draft();
    this.site = reading.site();
  }

  /**
   * Adds a chassis with its fibres.
   *
   * @throws RefusedException if the site would be wrong, or the text cannot be edited safely
   */
  public Addition add(NewChassis wish) {
    String name = wish.name().text();
    if (site.find(wish.name()).isPresent()) {
      throw new RefusedException(Reason.CONFLICT, "the site already has a chassis " + name);
    }
    try {
      Placement chassis = place(wish);
      List<Fibre> fibres = wish.fibres().stream().map(each -> fibre(name, each)).toList();
      String region = region(wish);
      Draft wanted =
          draft.with(
              plus(draft.chassis(), List.of(chassis)),
              plus(draft.fibres(), fibres),
              regions(region, members -> plus(members, List.of(name))));
      String edited =
          edit(
              wanted,
              source -> {
                source.addChassis(chassis, draft.idSize());
                fibres.forEach(source::addFibre);
                if (!draft.regions().isEmpty()) {
                  source.addToRegion(region, name);
                }
              });
      return new Addition(edited, chassis.number(), chassis.ids().toString());
    } catch (Flaw flaw) {
      throw cannotAdd(name, flaw.reason());
    } catch (InvalidSiteException e) {
      throw cannotAdd(name, e.faults().stream().map(Fault::cause).collect(joining("\n")));
    }
  }

  /**
   * The text without a chassis and its fibres. Every other chassis keeps its number and IDs.
   *
   * @throws RefusedException if it is the last of its region, has a member of a declared network,
   *     or the text cannot be edited safely
   */
  public String remove(ChassisName chassis) {
    String name = chassis.text();
    Placement gone =
        draft.chassis().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(
                () -> unknown("chassis", name, draft.chassis().stream().map(Placement::name)));
    Site.Region region = regionOf(chassis).orElseThrow();
    if (region.chassis().size() == 1) {
      throw new RefusedException(
          Reason.CONFLICT, name + " is the last chassis of region " + region.name());
    }
    requireNoMember(chassis);
    Draft wanted =
        draft.with(
            draft.chassis().stream().filter(each -> !each.name().equals(name)).toList(),
            draft.fibres().stream().filter(fibre -> !fibre.touches(name)).toList(),
            regions(region.name(), all -> all.stream().filter(m -> !m.equals(name)).toList()));
    return edit(
        wanted,
        source -> {
          source.removeChassis(gone);
          source.removeFibres(name);
          if (!draft.regions().isEmpty()) {
            source.removeFromRegion(region.name(), name);
          }
        });
  }

  private void requireNoMember(ChassisName chassis) {
    List<String> networks =
        site.networks().stream()
            .filter(network -> network.chassis().contains(chassis))
            .map(network -> network.name().text())
            .toList();
    if (!networks.isEmpty()) {
      throw new RefusedException(
          Reason.CONFLICT,
          "%s has members of networks that the site declares (%s), which must lose them first%s"
              .formatted(chassis, Words.oneLine(String.join(", ", networks)), BY_HAND));
    }
  }

  private Placement place(NewChassis wish) {
    Template template =
        draft.templates().stream()
            .filter(each -> each.name().equals(wish.template()))
            .findFirst()
            .orElseThrow(
                () ->
                    unknown(
                        "template",
                        wish.template(),
                        draft.templates().stream().map(Template::name)));
    IdSpace space = new IdSpace(draft, template);
    int number =
        wish.number() == null
            ? space.lowestNumber()
            : Values.number(given(wish.number()), "a chassis number", 1, Placement.HIGHEST_NUMBER);
    IdRange ids;
    if (draft.idSize() == IdSize.BITS_8) {
      ids = wish.ids() == null ? space.lowestRange() : range(wish.ids(), template);
    } else if (wish.ids() == null) {
      ids = Placement.domain(Draft.NO_LINE, number);
    } else {
      throw new Flaw(
          Draft.NO_LINE, "a range is only for 8-bit IDs; with 16 bits the number is the high byte");
    }
    return new Placement(
        Draft.NO_LINE, wish.name().text(), number, template, ids, template.unmanaged());
  }

  private static IdRange range(String text, Template template) {
    IdRange ids = Values.range(given(text), "an 8-bit ID", 0xFF);
    int needed = IdCheck.span(template);
    if (ids.size() < needed) {
      throw new Flaw(
          ids.line(),
          "%s needs %d IDs, but %s holds %d",
          template.title(),
          needed,
          ids,
          ids.size());
    }
    return ids;
  }

  private static Node given(String text) {
    return new Node.Scalar(Draft.NO_LINE, text);
  }

  private Fibre fibre(String chassis, NewChassis.Fibre wish) {
    Fibre fibre =
        new Fibre(
            Draft.NO_LINE,
            LinkFormat.side(Draft.NO_LINE, wish.a().toString()),
            LinkFormat.side(Draft.NO_LINE, wish.b().toString()),
            draft.linkMode());
    if (!fibre.touches(chassis)) {
      throw new Flaw(fibre.line(), "neither %s nor %s is a port of it", wish.a(), wish.b());
    }
    return fibre;
  }

  private String region(NewChassis wish) {
    List<String> names = site.regions().stream().map(Site.Region::name).toList();
    String named = wish.region();
    if (named == null) {
      return wish.fibres().stream()
          .flatMap(fibre -> Stream.of(fibre.a(), fibre.b()))
          .flatMap(end -> regionOf(end.device().chassis()).stream())
          .map(Site.Region::name)
          .findFirst()
          .orElse(names.get(0));
    }
    if (!names.contains(named)) {
      throw unknown("region", named, names.stream());
    }
    return named;
  }

  private Optional<Site.Region> regionOf(ChassisName chassis) {
    return site.regions().stream().filter(region -> region.chassis().contains(chassis)).findFirst();
  }

  /** The declared regions, with other members in one of them. */
  private List<Region> regions(String name, UnaryOperator<List<String>> change) {
    return draft.regions().stream()
        .map(r -> r.name().equals(name) ? new Region(r.line(), name, change.apply(r.chassis())) : r)
        .toList();
  }

  private String edit(Draft wanted, Consumer<SiteText> change) {
    Site expected = SiteFiles.check(file, wanted);
    SiteText source = new SiteText(text);
    SiteFiles.Reading result;
    try {
      change.accept(source);
      result = SiteFiles.readFully(file, source.toString());
    } catch (Flaw flaw) {
      throw unsafe("at line " + flaw.line() + ", " + flaw.reason());
    } catch (InvalidSiteException e) {
      throw unsafe("the result would be refused with \"" + e.faults().get(0).cause() + "\"");
    } catch (YAMLException e) {
      throw unsafe("the editor cannot follow its layout");
    }
    if (!result.site().equals(expected) || !shares(result.draft()).equals(shares(wanted))) {
      throw unsafe("something else would change too");
    }
    return source.toString();
  }

  /** A site has its endpoints' IDs, but not the ranges that they were taken from. */
  private static List<String> shares(Draft draft) {
    return draft.chassis().stream().map(chassis -> chassis.ids().toString()).toList();
  }

  private static <T> List<T> plus(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  private RefusedException unsafe(String why) {
    return new RefusedException(
        Reason.CONFLICT, file + " cannot be edited safely: " + why + BY_HAND);
  }

  private static RefusedException cannotAdd(String name, String why) {
    return new RefusedException(Reason.BAD_INPUT, "chassis " + name + " cannot be added: " + why);
  }

  private static RefusedException unknown(String kind, String name, Stream<String> known) {
    return new RefusedException(Reason.NOT_FOUND, Words.unknown(kind, name, known.toList()));
  }
}
