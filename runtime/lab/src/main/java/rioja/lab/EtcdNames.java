package rioja.lab;

import java.util.regex.Pattern;

/**
 * What etcd's processes are called. {@code r1/etcd0} is a member in region r1, and {@code r1/etcd}
 * is all of them. A plain {@code etcd0} or {@code etcd} leaves the region to its context.
 */
public final class EtcdNames {
  /** The plain name of a whole cluster. */
  public static final String ALL = "etcd";

  private static final Pattern PLAIN = Pattern.compile(ALL + "[0-9]*");

  private EtcdNames() {}

  /** Puts a plain name in a region, and leaves any other name as it is. */
  public static String in(String region, String process) {
    return PLAIN.matcher(process).matches() ? region + "/" + process : process;
  }

  /** Whether a process is a member of one region's etcd. */
  public static boolean isMember(ProcessStatus process, String region) {
    return region.equals(process.region())
        && in(region, process.name()).matches(Pattern.quote(in(region, ALL)) + "[0-9]+");
  }
}
