package rioja.cli;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns, for people. */
public final class Table<T> {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private final List<T> rows;
  private final List<List<String>> columns = new ArrayList<>();

  /** Gives a row's value in one column. */
  public interface Cell<T> {
    @Nullable Object of(T row);
  }

  private Table(List<T> rows) {
    this.rows = rows;
  }

  public static <T> Table<T> of(List<T> rows) {
    return new Table<>(rows);
  }

  /** Adds a column, in which null shows as a dash and an enum's constant in lower case. */
  public Table<T> column(String heading, Cell<T> cell) {
    List<String> cells = new ArrayList<>(List.of(heading));
    rows.forEach(row -> cells.add(show(cell.of(row))));
    columns.add(cells);
    return this;
  }

  /** Adds a column that is aligned at the right, as amounts are. */
  public Table<T> figures(String heading, Cell<T> cell) {
    column(heading, cell);
    List<String> cells = columns.get(columns.size() - 1);
    int width = cells.stream().mapToInt(String::length).max().orElse(0);
    cells.replaceAll(text -> " ".repeat(width - text.length()) + text);
    return this;
  }

  /** The table, or a sentence if it has no rows. */
  public String orElse(String sentence) {
    return rows.isEmpty() ? sentence : toString();
  }

  @Override
  public String toString() {
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
    for (List<String> column : columns) {
      int width = column.stream().mapToInt(String::length).max().orElse(0) + 2;
      for (int i = 0; i < lines.size(); i++) {
        lines.get(i).append(column.get(i)).append(" ".repeat(width - column.get(i).length()));
      }
    }
    return lines.stream()
        .map(line -> line.toString().stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  /** Keeps a user's text from breaking a line or commanding the terminal. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** A time in milliseconds since 1970, in UTC. */
  public static String time(long millis) {
    return TIME.format(Instant.ofEpochMilli(millis));
  }

  /** A value as a cell shows it. */
  public static String show(@Nullable Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
    return value == null ? "-" : printable(value.toString());
  }
}
