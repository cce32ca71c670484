package rioja.updater;

import java.util.List;
import java.util.stream.Stream;
import rioja.launcher.api.ReleaseManifest;
import rioja.platform.RefusedException;

/** The stored formats of one release, each a family and a number, such as {@code records/1}. */
record Formats(String version, List<String> reads, List<String> writes) {
  static Formats of(ReleaseManifest release) {
    return new Formats(release.version(), release.reads(), release.writes());
  }

  /**
   * Refuses releases that could not read a region's data, or that would write what the present ones
   * cannot. One of those that is behind already may still be upgraded.
   *
   * @return all that may have been stored once the coming releases run
   */
  static List<String> reconcile(
      List<Formats> present, List<Formats> coming, List<String> recorded) {
    List<String> stored = union(recorded, present);
    List<String> all = union(stored, coming);
    coming.forEach(release -> release.require(all, "has stored"));
    List<String> added = all.stream().filter(format -> !stored.contains(format)).toList();
    present.forEach(
        release ->
            release.require(
                added,
                "would store; go by way of a release that reads it and does not write it yet"));
    return all;
  }

  private static List<String> union(List<String> formats, List<Formats> writers) {
    return Stream.concat(formats.stream(), writers.stream().flatMap(each -> each.writes.stream()))
        .distinct()
        .sorted()
        .toList();
  }

  /** A family that a release does not know at all is another bundle's. */
  private void require(List<String> formats, String why) {
    for (String format : formats) {
      String family = format.replaceFirst("[^/]*$", "");
      if (!reads.contains(format) && reads.stream().anyMatch(known -> known.startsWith(family))) {
        throw new RefusedException(
            RefusedException.Reason.CONFLICT,
            "release %s cannot read the format %s, which this region %s"
                .formatted(version, format, why));
      }
    }
  }
}
