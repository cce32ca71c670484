package rioja.http;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A page in Prometheus's text format. Every figure is read from its owner at the scrape, so there
 * is no registry to keep.
 */
final class Exposition {
  static final String TYPE = "text/plain; version=0.0.4; charset=utf-8";

  record Label(String name, Object value) {
    @Override
    public String toString() {
      String text =
          value instanceof Enum<?> constant
              ? constant.name().toLowerCase(Locale.ROOT).replace('_', '-')
              : value.toString();
      return "%s=\"%s\""
          .formatted(name, text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"));
    }
  }

  /** One metric. All its samples are added before the next is begun. */
  final class Family {
    private final String name;

    private Family(String name) {
      this.name = name;
    }

    Family add(Number value, Label... labels) {
      String all =
          Stream.concat(common.stream(), Stream.of(labels))
              .map(Label::toString)
              .collect(Collectors.joining(","));
      text.append(name).append(all.isEmpty() ? " " : "{" + all + "} ").append(value).append('\n');
      return this;
    }

    Family add(boolean value, Label... labels) {
      return add(value ? 1 : 0, labels);
    }

    /** Counts things by state, with a zero for each state that none is in. */
    <T, S extends Enum<S>> void byState(Collection<T> things, Function<T, S> state, S[] states) {
      for (S each : states) {
        add(things.stream().map(state).filter(each::equals).count(), new Label("state", each));
      }
    }
  }

  private final StringBuilder text;
  private final List<Label> common;

  Exposition() {
    this(new StringBuilder(), List.of());
  }

  private Exposition(StringBuilder text, List<Label> common) {
    this.text = text;
    this.common = common;
  }

  /** The same page, for samples that all have one label. */
  Exposition about(String label, Object value) {
    return new Exposition(text, List.of(new Label(label, value)));
  }

  /** A name that ends in {@code _total} makes a counter, and any other a gauge. */
  Family metric(String name, String help) {
    String type = name.endsWith("_total") ? "counter" : "gauge";
    text.append("# HELP %s %s\n# TYPE %s %s\n".formatted(name, help, name, type));
    return new Family(name);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
