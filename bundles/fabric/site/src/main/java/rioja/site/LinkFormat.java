package rioja.site;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;
import rioja.site.Draft.Fibre;
import rioja.site.Draft.Wire;

/** Reads links and fibres: two ends, which may be runs, and perhaps a width and rate. */
record LinkFormat(Runs runs, @Nullable LinkMode inherited) {
  private interface Joiner<T> {
    T join(String a, String b, @Nullable LinkMode mode);
  }

  /** The format inside the site, board or template that {@code owner} describes. */
  LinkFormat within(Fields owner) {
    return owner.optional("linkMode").map(m -> new LinkFormat(runs, Values.mode(m))).orElse(this);
  }

  List<Wire> wires(Node node) {
    int line = node.line();
    return pairs(node, (a, b, mode) -> new Wire(line, Runs.end(line, a), Runs.end(line, b), mode));
  }

  List<Fibre> fibres(Node node) {
    int line = node.line();
    return pairs(node, (a, b, mode) -> new Fibre(line, side(line, a), side(line, b), mode));
  }

  /** A port with its chassis. */
  static Fibre.Side side(int line, String word) {
    int slash = word.indexOf('/');
    if (slash < 0) {
      throw new Flaw(line, "%s must begin with its chassis, as in c0/sw0", Words.quote(word));
    }
    return new Fibre.Side(
        Runs.name(line, word.substring(0, slash)), Runs.end(line, word.substring(slash + 1)));
  }

  private <T> List<T> pairs(Node node, Joiner<T> joiner) {
    List<Node> items = node instanceof Node.Sequence list ? list.values() : List.of();
    if (items.size() < 2 || items.size() > 3) {
      throw node.unexpected("a link such as [sw0:0, ep0] or [sw0:1, sw1:1, 4x 5 Gbaud]");
    }
    if (items.stream().anyMatch(Node.Mapping.class::isInstance)) {
      throw new Flaw(node.line(), "write a port with no space after its colon, as in sw0:3");
    }
    List<String> a = runs.words(node.line(), items.get(0).text());
    List<String> b = runs.words(node.line(), items.get(1).text());
    if (a.size() != b.size()) {
      throw new Flaw(
          node.line(),
          "the two sides of a link must pair up, but %s names %d and %s names %d",
          Words.quote(items.get(0).text()),
          a.size(),
          Words.quote(items.get(1).text()),
          b.size());
    }
    LinkMode mode = items.size() == 3 ? Values.mode(items.get(2)) : inherited;
    return IntStream.range(0, a.size())
        .mapToObj(i -> joiner.join(a.get(i), b.get(i), mode))
        .toList();
  }
}
