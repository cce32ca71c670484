package rioja.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import rioja.lab.etcd.EtcdKeys;

/** What one earlier release stored, as {@link StoredSampleMaker} saved it. It is never edited. */
record StoredSamples(Path folder) {
  static final Path ALL = Path.of("src/test/resources/stored");
  static final List<String> BOARDS = List.of("c0/ctl0", "c1/ctl0");

  static List<StoredSamples> all() throws IOException {
    try (Stream<Path> folders = Files.list(ALL)) {
      return folders.sorted().map(StoredSamples::new).toList();
    }
  }

  Path site() {
    return folder.resolve("site.yaml");
  }

  Path backup() {
    return folder.resolve("backup.json");
  }

  Path topology() {
    return folder.resolve("topology.json");
  }

  /** A key, a tab and its value on each line. */
  Path etcd() {
    return folder.resolve("etcd.tsv");
  }

  /** A board's data directory, without the releases' jars. */
  Path data(String board) {
    return folder.resolve(board.replace('/', '-'));
  }

  List<EtcdKeys.Entry> records(String prefix) throws IOException {
    return Files.readAllLines(etcd()).stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.split("\t", 2))
        .map(pair -> new EtcdKeys.Entry(pair[0], pair[1]))
        .toList();
  }

  /** Copies the files at the top of a data directory, which are the bundles' own. */
  static void copyLocalFiles(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> files = Files.list(from)) {
      for (Path file :
          files.filter(each -> each.getFileName().toString().matches("\\w+\\.json")).toList()) {
        Files.copy(file, to.resolve(file.getFileName()));
      }
    }
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
