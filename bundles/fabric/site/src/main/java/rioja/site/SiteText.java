package rioja.site;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import rioja.fabric.IdSize;
import rioja.site.Draft.Fibre;
import rioja.site.Draft.Placement;
import rioja.site.Draft.Region;
import rioja.site.Outline.Element;
import rioja.site.Outline.Group;
import rioja.site.Outline.Member;
import rioja.site.Outline.Word;

/**
 * Writes chassis into the text of a right site file, and strikes them out. It throws a {@link Flaw}
 * at a form that it cannot edit.
 */
final class SiteText {
  private static final String CHASSIS = "chassis";
  private static final String FIBRES = "fibres";
  private static final String REGIONS = "regions";
  private static final String NUMBER = "number";

  /** Some of the words of a run, by their places in it. Both ends are included. */
  private record Stretch(int first, int last) {
    String of(String run) {
      return Runs.part(run, first, last);
    }
  }

  private final YamlText yaml;

  SiteText(String text) {
    this.yaml = new YamlText(text);
  }

  @Override
  public String toString() {
    return yaml.toString();
  }

  void addChassis(Placement chassis, IdSize idSize) {
    List<String> entries = new ArrayList<>();
    entries.add(yaml.entry("template", yaml.word(chassis.template().name())));
    entries.add(yaml.entry(NUMBER, Integer.toString(chassis.number())));
    if (idSize == IdSize.BITS_8) {
      entries.add(yaml.entry("ids", yaml.figure(chassis.ids().toString())));
    }
    Group all = group(member(yaml.root(), CHASSIS));
    yaml.append(all, yaml.nested(chassis.name(), entries, all.last()));
  }

  void addFibre(Fibre fibre) {
    String item = YamlText.list(List.of(yaml.word("" + fibre.a()), yaml.word("" + fibre.b())));
    Group root = yaml.root();
    Member chassis = member(root, CHASSIS);
    Member fibres = root.find(FIBRES).orElse(null);
    if (fibres == null) {
      yaml.insertAfter(root, chassis, yaml.listed(FIBRES, List.of(item), root, chassis));
    } else if (fibres.value() instanceof Word) {
      yaml.fill(root, fibres, List.of(item), chassis);
    } else {
      yaml.append(group(fibres), item);
    }
  }

  /** For a text that names no regions, though it may have their key with nothing under it. */
  void addRegions(List<Region> regions) {
    String entries = regions.stream().map(this::entry).collect(joining(", ", "{", "}"));
    Group before = yaml.root();
    before.find(REGIONS).ifPresent(blank -> yaml.delete(before, blank));
    yaml.append(yaml.root(), yaml.entry(REGIONS, entries));
  }

  private String entry(Region region) {
    String members = YamlText.list(region.chassis().stream().map(yaml::word).toList());
    return yaml.entry(region.name(), "{" + yaml.entry(CHASSIS, members) + "}");
  }

  void addToRegion(String region, String chassis) {
    Member list = membersOf(region);
    if (list.value().resolved() instanceof Word only) {
      yaml.replace(
          list.value(), YamlText.list(List.of(yaml.word(only.text()), yaml.word(chassis))));
    } else {
      yaml.append(group(list), yaml.word(chassis));
    }
  }

  /** What is left of a run keeps its numbers, so a run that loses its middle becomes two. */
  void removeChassis(Placement chassis) {
    Group all = group(member(yaml.root(), CHASSIS));
    Member entry = naming(all, chassis.name());
    List<Stretch> kept = without(entry.name(), chassis.name());
    int firstNumber = chassis.number() - Runs.spell(entry.name()).indexOf(chassis.name());
    if (kept.isEmpty()) {
      yaml.delete(all, entry);
      return;
    }
    if (kept.size() > 1) {
      Stretch rest = kept.get(1);
      List<String> entries = renumbered(entry.value(), firstNumber + rest.first());
      yaml.insertAfter(all, entry, yaml.nested(rest.of(entry.name()), entries, entry));
    } else if (kept.get(0).first() > 0) {
      renumber(entry, firstNumber + kept.get(0).first());
    }
    yaml.replace(entry.head(), yaml.word(kept.get(0).of(entry.name())));
  }

  private void renumber(Member entry, int number) {
    if (entry.value() instanceof Group keys) {
      keys.find(NUMBER)
          .ifPresentOrElse(
              old -> yaml.replace(old.value(), Integer.toString(number)),
              () -> yaml.append(keys, yaml.entry(NUMBER, Integer.toString(number))));
    } else {
      yaml.replace(entry.value(), "{" + String.join(", ", renumbered(entry.value(), number)) + "}");
    }
  }

  /** The entries of a chassis, with another number. */
  private List<String> renumbered(Element chassis, int number) {
    Group keys = (Group) chassis.resolved();
    List<String> entries = new ArrayList<>();
    for (Member key : keys.members()) {
      entries.add(
          key.name().equals(NUMBER)
              ? yaml.entry(NUMBER, Integer.toString(number))
              : yaml.copy(key));
    }
    if (keys.find(NUMBER).isEmpty()) {
      entries.add(yaml.entry(NUMBER, Integer.toString(number)));
    }
    return entries;
  }

  void removeFibres(String chassis) {
    for (int index = fibres().map(list -> list.members().size()).orElse(0); index-- > 0; ) {
      Group list = fibres().orElseThrow();
      removeFibres(list, list.members().get(index), chassis);
    }
  }

  private Optional<Group> fibres() {
    return yaml.root().find(FIBRES).filter(e -> !(e.value() instanceof Word)).map(this::group);
  }

  private void removeFibres(Group list, Member item, String chassis) {
    List<Member> parts = ((Group) item.value().resolved()).members();
    List<String> a = Runs.spell(parts.get(0).name());
    List<String> b = Runs.spell(parts.get(1).name());
    IntPredicate gone =
        i -> a.get(i).startsWith(chassis + "/") || b.get(i).startsWith(chassis + "/");
    if (IntStream.range(0, a.size()).noneMatch(gone)) {
      return;
    }
    List<Stretch> kept = stretches(a.size(), gone);
    if (kept.isEmpty()) {
      yaml.delete(list, item);
      return;
    }
    // The second stretch goes in last, as each is put right after the item.
    for (int i = kept.size() - 1; i > 0; i--) {
      yaml.insertAfter(list, item, YamlText.list(fibre(parts, kept.get(i))));
    }
    List<Member> written = group(item).members();
    List<String> ends = fibre(parts, kept.get(0));
    yaml.replace(written.get(1).value(), ends.get(1));
    yaml.replace(written.get(0).value(), ends.get(0));
  }

  private List<String> fibre(List<Member> parts, Stretch stretch) {
    List<String> words = new ArrayList<>();
    parts.subList(0, 2).forEach(end -> words.add(yaml.word(stretch.of(end.name()))));
    parts.stream().skip(2).forEach(mode -> words.add(yaml.copy(mode)));
    return words;
  }

  void removeFromRegion(String region, String chassis) {
    Member list = membersOf(region);
    if (list.value().resolved() instanceof Word run) {
      List<String> kept = wordsWithout(run.text(), chassis);
      yaml.replace(list.value(), kept.size() == 1 ? kept.get(0) : YamlText.list(kept));
      return;
    }
    Group names = group(list);
    Member item = naming(names, chassis);
    List<String> kept = wordsWithout(item.name(), chassis);
    if (kept.isEmpty()) {
      yaml.delete(names, item);
    } else {
      kept.stream().skip(1).forEach(rest -> yaml.insertAfter(names, item, rest));
      yaml.replace(item.value(), kept.get(0));
    }
  }

  private List<String> wordsWithout(String run, String name) {
    return without(run, name).stream().map(stretch -> yaml.word(stretch.of(run))).toList();
  }

  private static List<Stretch> without(String run, String name) {
    List<String> names = Runs.spell(run);
    return stretches(names.size(), i -> names.get(i).equals(name));
  }

  /** What is left of the places below {@code count}. */
  private static List<Stretch> stretches(int count, IntPredicate gone) {
    List<Stretch> kept = new ArrayList<>();
    int first = 0;
    for (int i = 0; i <= count; i++) {
      if (i == count || gone.test(i)) {
        if (first < i) {
          kept.add(new Stretch(first, i - 1));
        }
        first = i + 1;
      }
    }
    return kept;
  }

  private Member membersOf(String region) {
    return member(group(member(group(member(yaml.root(), REGIONS)), region)), CHASSIS);
  }

  private Member naming(Group group, String chassis) {
    return group.members().stream()
        .filter(member -> Runs.spell(member.name()).contains(chassis))
        .findFirst()
        .orElseThrow(() -> merged(group, chassis));
  }

  private Member member(Group mapping, String key) {
    return mapping.find(key).orElseThrow(() -> merged(mapping, key));
  }

  private Flaw merged(Group mapping, String key) {
    return new Flaw(yaml.lineOf(mapping), "'%s' is merged in from elsewhere", key);
  }

  private Group group(Member member) {
    if (member.value() instanceof Group group) {
      return group;
    }
    throw new Flaw(yaml.lineOf(member.value()), "what has to change stands behind an alias");
  }
}
