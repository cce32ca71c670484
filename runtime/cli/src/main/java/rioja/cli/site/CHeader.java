package rioja.cli.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.http.documents.IdMap;
import rioja.http.documents.IdMap.Position;

/** An ID map as a header for C99 and C++. */
final class CHeader {
  private static final String FORM =
      """
      /* The RapidIO IDs of a site. Written by 'rioja ids export'; do not edit. */
      #ifndef RIOJA_IDS_H
      #define RIOJA_IDS_H

      #include <stdint.h>

      #define RIOJA_IDS_FORMAT 1
      #define RIOJA_IDS_BITS %d
      #define RIOJA_NODE_COUNT %d

      %s
      /* Texts are UTF-8. Outside the slots, slot and board are empty. */
      struct rioja_node {
        uint16_t id;
        const char *name, *chassis, *slot, *device, *board, *label;
      };

      static inline const struct rioja_node *rioja_nodes(void) {
        static const struct rioja_node nodes[RIOJA_NODE_COUNT] = {
      %s  };
        return nodes;
      }

      #endif
      """;

  private CHeader() {}

  static String of(IdMap ids) {
    Map<String, Long> uses =
        ids.nodes().stream().collect(Collectors.groupingBy(CHeader::macro, Collectors.counting()));
    StringBuilder macros = new StringBuilder();
    StringBuilder rows = new StringBuilder();
    for (Position node : ids.nodes()) {
      // No plain macro has a small letter, so the suffix cannot make a new clash.
      String suffix = uses.getOrDefault(macro(node), 0L) > 1 ? "_" + node.id() : "";
      macros.append("#define %s%s %s\n".formatted(macro(node), suffix, node.id()));
      rows.append("    {%s, %s},\n".formatted(node.id(), texts(node)));
    }
    return FORM.formatted(ids.idBits().bits(), ids.nodes().size(), macros, rows);
  }

  private static String macro(Position node) {
    return "RIOJA_ID_" + node.name().text().toUpperCase(Locale.ROOT).replaceAll("[/-]", "_");
  }

  private static String texts(Position node) {
    return Stream.of(
            node.name(), node.chassis(), node.slot(), node.device(), node.board(), node.label())
        .map(text -> literal(Objects.toString(text, "")))
        .collect(Collectors.joining(", "));
  }

  /** Octal escapes end after three digits, unlike hex ones. A '?' could begin a trigraph. */
  private static String literal(String text) {
    StringBuilder literal = new StringBuilder("\"");
    for (byte each : text.getBytes(UTF_8)) {
      boolean plain = each >= ' ' && each <= '~' && "\"\\?".indexOf(each) < 0;
      literal.append(plain ? Character.toString(each) : "\\%03o".formatted(each & 0xFF));
    }
    return literal.append('"').toString();
  }
}
