package rioja.cli.upgrade;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import rioja.platform.BoardName;

/** The boards that a command concerns. */
final class BoardsOption {
  @Option(
      names = "--boards",
      paramLabel = "NAME",
      split = ",",
      description = "Only these, such as c0/ctl1. Default: all of the region.")
  List<BoardName> names = new ArrayList<>();
}
