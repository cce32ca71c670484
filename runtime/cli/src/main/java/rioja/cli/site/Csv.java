package rioja.cli.site;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.http.documents.IdMap;
import rioja.http.documents.IdMap.Position;

/** An ID map in the form of RFC 4180. */
final class Csv {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-]|[\t\r]");

  private Csv() {}

  static String of(IdMap ids) {
    return ids.nodes().stream()
        .map(Csv::row)
        .collect(Collectors.joining("", "name,chassis,slot,device,id,kind,board,label\r\n", ""));
  }

  private static String row(Position node) {
    return Stream.of(
            node.name(),
            node.chassis(),
            node.slot(),
            node.device(),
            node.id().value(),
            node.kind(),
            node.board(),
            node.label())
        .map(value -> field(Objects.toString(value, "")))
        .collect(Collectors.joining(",", "", "\r\n"));
  }

  /** An apostrophe keeps a spreadsheet from running a text as a formula. */
  private static String field(String text) {
    String inert = FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    return inert.matches("[\\w/-]*") ? inert : '"' + inert.replace("\"", "\"\"") + '"';
  }
}
