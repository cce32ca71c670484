package rioja.http.documents;

import java.util.List;
import java.util.function.Predicate;
import rioja.fabric.ChassisName;

/** The answers of several chassis as one list, and those that gave none. */
public record Merged<T>(List<T> items, List<Silence> silent) {
  public Merged {
    items = List.copyOf(items);
    silent = List.copyOf(silent);
  }

  /** The same answer, reworked. */
  public <R> Merged<R> with(List<R> others) {
    return new Merged<>(others, silent);
  }

  public Merged<T> filter(Predicate<T> wanted) {
    return with(items.stream().filter(wanted).toList());
  }

  public boolean stale(ChassisName chassis) {
    return silent.stream().anyMatch(each -> each.stale() && each.chassis().equals(chassis));
  }
}
