package rioja.records;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Write;

/** The writes that turn what is stored into what is wanted. */
final class Difference {
  private Difference() {}

  static List<Write> between(List<KeyValue> stored, List<Write.Put> wanted) {
    Map<String, Write.Put> missing = new LinkedHashMap<>();
    wanted.forEach(put -> missing.put(put.key(), put));
    List<Write> writes = new ArrayList<>();
    for (KeyValue entry : stored) {
      if (!missing.containsKey(entry.key())) {
        writes.add(new Write.Delete(entry.key()));
      }
      missing.remove(entry.key(), new Write.Put(entry.key(), entry.value(), entry.lease()));
    }
    writes.addAll(missing.values());
    return writes;
  }
}
