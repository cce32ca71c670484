package rioja.records;

import java.util.List;
import java.util.Optional;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.RecordFormat;

/** This bundle's {@link RecordFormat}, which also serves for its local files. */
final class Format {
  private static final RecordFormat FORMAT = new RecordFormat();

  private Format() {}

  static String write(Record value) {
    return FORMAT.write(value);
  }

  static <T extends Record> Optional<T> read(String text, Class<T> type) {
    return FORMAT.read(text, type);
  }

  static <T extends Record> List<T> readAll(List<KeyValue> entries, Class<T> type) {
    return FORMAT.readAll(entries, type);
  }
}
