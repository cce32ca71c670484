package rioja.site;

import java.util.List;
import rioja.fabric.IdSize;
import rioja.fabric.site.Device;
import rioja.site.Draft.EndpointPart;
import rioja.site.Draft.Placement;
import rioja.site.Draft.SwitchPart;
import rioja.site.Draft.Template;
import rioja.site.Draft.Wire;

/** Writes an imported draft, which is one chassis with no slots, as a site file. */
final class ImportedText {
  private final StringBuilder text = new StringBuilder();
  private final YamlText yaml = new YamlText("format: " + SiteFormat.VERSION);

  private ImportedText() {}

  static String of(Draft draft, List<RrmapImport.Note> notes) {
    ImportedText file = new ImportedText();
    file.line("# Imported from an RRMAP fmd.conf. Of its lines:");
    notes.forEach(note -> file.line("#   " + note.line() + ": " + note.text()));
    file.line("format: " + SiteFormat.VERSION);
    file.line("idSize: " + draft.idSize().bits());
    file.template(draft.templates().get(0));
    file.chassis(draft.chassis().get(0), draft.idSize());
    return file.text.toString();
  }

  private void template(Template template) {
    line("\ntemplates:\n  " + template.name() + ":\n    switches:");
    for (Draft.Part part : template.parts().values()) {
      if (part instanceof SwitchPart chip) {
        // A list, since a lone number would be a count.
        entry(
            chip,
            "{chip: %s, ports: [%s]}"
                .formatted(chip.model().chip().name(), ChipModel.describe(chip.ports())));
      }
    }
    line("    controllers: # RRMAP's master. Move a second endpoint here to have a standby.");
    endpoints(template, Device.Kind.CONTROLLER);
    line("    endpoints:");
    endpoints(template, Device.Kind.PAYLOAD);
    line("    links:");
    for (Wire wire : template.traces()) {
      List<String> ends = List.of(yaml.word("" + wire.a()), yaml.word("" + wire.b()));
      line("      - [%s, %s]".formatted(String.join(", ", ends), wire.mode()));
    }
  }

  private void endpoints(Template template, Device.Kind kind) {
    for (Draft.Part part : template.parts().values()) {
      if (part instanceof EndpointPart endpoint && endpoint.kind() == kind) {
        entry(endpoint, "0x%02X".formatted(endpoint.id()));
      }
    }
  }

  private void chassis(Placement chassis, IdSize idSize) {
    line("\nchassis:");
    line(
        "  %s: {template: %s, number: %s%s}"
            .formatted(
                yaml.word(chassis.name()),
                chassis.template().name(),
                chassis.number(),
                idSize == IdSize.BITS_8 ? ", ids: " + chassis.ids() : ""));
  }

  private void entry(Draft.Part part, String value) {
    line("      " + yaml.word(part.name()) + ": " + value);
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
