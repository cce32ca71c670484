package rioja.site;

import java.nio.charset.StandardCharsets;
import org.osgi.service.component.annotations.Component;
import rioja.fabric.site.Site;
import rioja.fabric.site.SiteReader;

/** Reads Rioja's YAML and neutral fabrics. It keeps no state, so any thread may call it. */
@Component
public final class SiteFiles implements SiteReader {
  @Override
  public Site read(String file, String text) {
    Faults faults = new Faults(file);
    try {
      Budget budget = new Budget(faults);
      Draft draft = draft(text, faults, budget);
      faults.refuseIfAny();
      budget.spendOnExpansion(draft);
      SiteCheck.run(draft, faults);
      faults.refuseIfAny();
      return Expansion.of(draft);
    } catch (Flaw flaw) {
      throw faults.fatal(flaw.line(), flaw.reason());
    }
  }

  private static Draft draft(String text, Faults faults, Budget budget) {
    if (text.length() > MAX_BYTES || text.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
      throw new Flaw(1, "the file is larger than the limit of %d MiB", MAX_BYTES >> 20);
    }
    Node.Mapping root = Document.parse(text, NeutralFormat.TABLES, faults).mapping();
    return NeutralFormat.describes(root)
        ? new NeutralFormat(faults).read(root)
        : new SiteFormat(faults, budget).read(root);
  }
}
