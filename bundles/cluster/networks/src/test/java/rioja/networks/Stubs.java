package rioja.networks;

import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.function.BiFunction;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;

/** Stand-ins for interfaces of which a test needs a method or two. */
public final class Stubs {
  private Stubs() {}

  /** {@code answers} takes a method's name and its arguments. */
  public static <T> T of(Class<T> type, BiFunction<String, Object[], Object> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> answers.apply(method.getName(), arguments)));
  }

  public static Offices officesOfActiveCnms() {
    CnmsRole.Voice voice = new CnmsRole.Voice(new RegionName("r0"), 1, Guard.absent("/deposed"));
    return new Offices(of(Surroundings.class, (method, arguments) -> Optional.of(voice)));
  }
}
