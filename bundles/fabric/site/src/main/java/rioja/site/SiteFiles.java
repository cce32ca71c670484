package rioja.site;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;
import rioja.fabric.site.Site;
import rioja.fabric.site.SiteReader;

/** Reads Rioja's YAML and neutral fabrics. It keeps no state, so any thread may call it. */
@Component
public final class SiteFiles implements SiteReader {
  /** A right file: what it states, and the site that follows from it. */
  record Reading(boolean neutral, Draft draft, Site site) {}

  /**
   * What boards are flashed with.
   *
   * @param site nothing, if the file has no template yet
   */
  public record Flashable(Management management, Optional<Site> site) {}

  private record Statement(boolean neutral, Draft draft) {}

  @Override
  public Site read(String file, String text) {
    return readFully(file, text).site();
  }

  /** As {@link #read}, but it also takes a file that only has the section {@code management}. */
  public Flashable readToFlash(String file, String text) {
    Faults faults = new Faults(file);
    try {
      Node.Mapping root = Document.parse(text, NeutralFormat.TABLES, faults).mapping();
      Management management =
          NeutralFormat.describes(root) ? Management.UNSTATED : SiteFormat.management(root, faults);
      faults.refuseIfAny();
      boolean bare =
          root.entries().stream()
              .map(Node.Entry::key)
              .allMatch(List.of("format", ManagementFormat.SECTION)::contains);
      return new Flashable(management, bare ? Optional.empty() : Optional.of(read(file, text)));
    } catch (Flaw flaw) {
      throw faults.fatal(flaw.line(), flaw.reason());
    }
  }

  static Reading readFully(String file, String text) {
    Faults faults = new Faults(file);
    try {
      Budget budget = new Budget(faults);
      Statement stated = parse(text, faults, budget);
      faults.refuseIfAny();
      return new Reading(stated.neutral(), stated.draft(), expand(stated.draft(), faults, budget));
    } catch (Flaw flaw) {
      throw faults.fatal(flaw.line(), flaw.reason());
    }
  }

  /** Checks and expands a draft that was changed after it was read. */
  static Site check(String file, Draft draft) {
    Faults faults = new Faults(file);
    return expand(draft, faults, new Budget(faults));
  }

  private static Statement parse(String text, Faults faults, Budget budget) {
    if (text.length() > MAX_BYTES || text.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
      throw new Flaw(1, "the file is larger than the limit of %d MiB", MAX_BYTES >> 20);
    }
    Node.Mapping root = Document.parse(text, NeutralFormat.TABLES, faults).mapping();
    return NeutralFormat.describes(root)
        ? new Statement(true, new NeutralFormat(faults, budget).read(root))
        : new Statement(false, new SiteFormat(faults, budget).read(root));
  }

  private static Site expand(Draft draft, Faults faults, Budget budget) {
    budget.spendOnExpansion(draft);
    SiteCheck.run(draft, faults);
    faults.refuseIfAny();
    Site site = NetworkCheck.declare(draft.networks(), Expansion.of(draft), faults);
    faults.refuseIfAny();
    return site;
  }
}
