package rioja.site;

import java.util.List;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.error.YAMLException;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.Site;
import rioja.platform.RefusedException;
import rioja.site.Draft.Placement;
import rioja.site.Draft.Region;

/**
 * Deals a site's chassis into regions. They are written into its text, since that is all that a
 * board is given.
 */
public final class RegionDealer {
  private RegionDealer() {}

  /**
   * The text with {@code count} regions: its own, or else {@code r0}, {@code r1}... with runs of
   * its chassis whose lengths differ by at most one.
   *
   * @throws RefusedException if the site is wrong, names another number of regions, or has too few
   *     chassis
   */
  public static String deal(String file, String text, int count) {
    if (count < 1) {
      throw refusal("a site has at least 1 region, not " + count);
    }
    SiteFiles.Reading reading = SiteFiles.readFully(file, text);
    Draft draft = reading.draft();
    if (reading.site().regions().size() == count) {
      return text;
    }
    if (!draft.regions().isEmpty()) {
      List<String> named = draft.regions().stream().map(Region::name).toList();
      throw refusal(
          "%s names its own regions, %s, so it cannot have %d".formatted(file, named, count));
    }
    List<String> chassis = draft.chassis().stream().map(Placement::name).toList();
    if (chassis.size() < count) {
      throw refusal(
          "%s has %d chassis, too few for %d regions".formatted(file, chassis.size(), count));
    }
    List<Region> regions = IntStream.range(0, count).mapToObj(i -> run(chassis, i, count)).toList();
    return written(file, text, draft.with(draft.chassis(), draft.fibres(), regions));
  }

  private static Region run(List<String> chassis, int index, int count) {
    int length = chassis.size() / count;
    int longer = chassis.size() % count;
    int first = index * length + Math.min(index, longer);
    int end = first + length + (index < longer ? 1 : 0);
    return new Region(Draft.NO_LINE, "r" + index, chassis.subList(first, end));
  }

  private static String written(String file, String text, Draft wanted) {
    Site expected = SiteFiles.check(file, wanted);
    String byHand = "regions cannot be written into " + file + "; name them in the file";
    try {
      SiteText source = new SiteText(text);
      source.addRegions(wanted.regions());
      if (SiteFiles.readFully(file, source.toString()).site().equals(expected)) {
        return source.toString();
      }
    } catch (Flaw | InvalidSiteException | YAMLException unusualLayout) {
      throw refusal(byHand);
    }
    throw refusal(byHand);
  }

  private static RefusedException refusal(String why) {
    return new RefusedException(RefusedException.Reason.BAD_INPUT, why);
  }
}
