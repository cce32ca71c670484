package rioja.cli.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cli.TextFiles;
import rioja.http.documents.Problem.Kind;
import rioja.lab.BoardSetting;
import rioja.lab.Release;
import rioja.launcher.BadFileException;
import rioja.launcher.BoardFile;
import rioja.launcher.api.Flash;
import rioja.packaging.Authority;
import rioja.packaging.Identity;
import rioja.packaging.Image;
import rioja.packaging.Posting;
import rioja.packaging.Target;
import rioja.platform.BoardName;
import rioja.site.SiteFiles;

@Command(
    name = "flash",
    description = "Write an image to a partition or a file, with one board's identity.",
    footer = {
      "%nExample:",
      "  rioja flash dist/rioja-1.2.0-amd64.img /dev/sdb3 --board c0/ctl0 --site site.yaml"
    })
public final class FlashCommand extends RiojaCommand {
  record Flashed(String target, BoardName board, String host, Image.Label image, long bytes) {}

  private static final Duration CERTIFICATES_LIFE = Duration.ofDays(825);
  private static final List<String> OF_A_CONTROLLER = List.of("linux", "nms", "cnms", "console");
  private static final List<String> OF_A_WORKER = List.of("grid");
  private static final int PERCENT_IN_A_LINE = 25;

  @Parameters(index = "0", paramLabel = "IMAGE", description = "From 'rioja package'.")
  private Path imageFile = Path.of("");

  @Parameters(index = "1", paramLabel = "TARGET", description = "A block device or a file.")
  private Path targetFile = Path.of("");

  @Option(names = "--board", required = true, paramLabel = "NAME", description = "Such as c0/ctl0.")
  private @Nullable BoardName board;

  @Option(
      names = "--site",
      required = true,
      paramLabel = "FILE",
      description = "Has the boards' addresses, and the template if there is one yet.")
  private Path siteFile = Path.of("");

  @Option(
      names = "--pki",
      paramLabel = "DIR",
      description = "The CA's directory. Default: pki in RIOJA_HOME.")
  private @Nullable Path pki;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      split = ",",
      description = "A further name or address at which the board is reached.")
  private List<String> hosts = new ArrayList<>();

  @Option(
      names = "--features",
      paramLabel = "NAME",
      split = ",",
      description =
          "Default: linux,nms,cnms,console for a controller, and grid for any other board.")
  private @Nullable List<String> features;

  @Option(names = "--set", paramLabel = "PID.KEY=VALUE", description = "A setting of the board.")
  private List<String> settings = new ArrayList<>();

  @Option(names = "--spare", description = "It replaces a board, and waits for 'board replace'.")
  private boolean spare;

  @Option(
      names = "--join-etcd",
      description = "This board's etcd replaces a member of a cluster that is running.")
  private boolean joining;

  @Option(
      names = {"-y", "--yes"},
      description = "Overwrite the target without asking.")
  private boolean yes;

  @Override
  public Integer call() {
    String text = TextFiles.readSite(siteFile);
    SiteFiles.Flashable site = new SiteFiles().readToFlash(siteFile.toString(), text);
    Posting posting = posting(site);
    try {
      Image image = Image.read(imageFile);
      if (posting.runsEtcd() && !image.label().etcd()) {
        throw Kind.BAD_INPUT.because(
            board + " is to run etcd, but the image has none; see 'rioja package --with-etcd'");
      }
      Target target = new Target(targetFile, Path.of("/"));
      if (Files.exists(targetFile) && Files.isSameFile(imageFile, targetFile)) {
        throw Kind.BAD_INPUT.because("the target is the image itself");
      }
      target.requireFit(image.bytes());
      byte[] content = personalised(image, posting, site.site().map(present -> text));
      if (target.holdsData() && !yes && !agrees()) {
        throw Kind.CONFLICT.because(targetFile + " is left as it was; --yes overwrites it");
      }
      write(content, target);
      Flashed flashed =
          new Flashed(
              targetFile.toString(),
              posting.board(),
              posting.host(),
              image.label(),
              content.length);
      session().print(flashed, () -> summary(flashed, site.site().isPresent() && !spare));
      return DONE;
    } catch (IOException e) {
      throw Kind.BAD_INPUT.because("cannot flash: " + e);
    }
  }

  private Posting posting(SiteFiles.Flashable site) {
    Posting stated = Posting.of(Objects.requireNonNull(board), site, session().chosenRegion());
    Posting posting = session().connection().etcd().map(stated::withEtcdAt).orElse(stated);
    if (joining && (!posting.runsEtcd() || posting.etcd().size() < 2)) {
      throw Kind.BAD_INPUT.because(
          "--join-etcd is for one of several members of etcd, which " + board + " is not");
    }
    if (!site.management().addresses().containsKey(board)) {
      String note =
          "The site has no address for %s, so it will ask DHCP and must be %s in the DNS.";
      session().note(note.formatted(board, posting.host()));
    }
    if (posting.etcd().isEmpty()) {
      session().note("The site names no etcd for it, so it will use " + Posting.USUAL_ETCD + ".");
      return posting.withEtcdAt(List.of(Posting.USUAL_ETCD));
    }
    return posting;
  }

  private byte[] personalised(Image image, Posting posting, Optional<String> site)
      throws IOException {
    Identity identity = new Identity(posting, Identity.USUAL_DATA);
    List<String> usual = posting.controller() ? OF_A_CONTROLLER : OF_A_WORKER;
    ObjectNode boardFile = identity.boardFile(Objects.requireNonNullElse(features, usual));
    settings.stream()
        .map(BoardSetting::parse)
        .filter(each -> each.board() == null || posting.board().text().equals(each.board()))
        .forEach(each -> Identity.settings(boardFile, each.pid()).put(each.key(), each.value()));
    if (spare) {
      Identity.settings(boardFile, "rioja.updater").put("spare", true);
    }
    Path folder = Files.createTempDirectory("rioja-flash");
    try {
      // On a new etcd, a spare's site could otherwise get in before the one in service.
      identity.describe(boardFile, site.filter(text -> !spare), joining, folder);
      // A wrong setting would otherwise show only as a board that does not start.
      BoardFile written = BoardFile.read(folder.resolve(Identity.BOARD_FILE));
      written.under(Release.locate().directory(), written.features());
      Authority authority =
          Authority.in(pki == null ? Authority.directoryIn(session().home()) : pki);
      identity.certify(authority, hosts, CERTIFICATES_LIFE, folder);
      return image.withIdentity(folder);
    } catch (BadFileException e) {
      throw Kind.BAD_INPUT.because(String.valueOf(e.getMessage()).replace(folder + "/", ""));
    } finally {
      Flash.DEVICE.delete(folder);
    }
  }

  private boolean agrees() throws IOException {
    session().err().printf("Overwrite %s? [y/N] ", Table.printable(targetFile.toString())).flush();
    String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    return answer != null && answer.strip().matches("(?i)y|yes");
  }

  private void write(byte[] content, Target target) {
    try {
      target.write(content, progress("Writing"));
      target.verify(content, progress("Verifying"));
    } catch (IOException e) {
      throw Kind.UNAVAILABLE.because("cannot write " + targetFile + ": " + e);
    }
  }

  private DoubleConsumer progress(String doing) {
    AtomicInteger shown = new AtomicInteger();
    boolean redrawn = session().onTerminal();
    return part -> {
      int percent = (int) (100 * part);
      if (redrawn || percent / PERCENT_IN_A_LINE > shown.getAndSet(percent) / PERCENT_IN_A_LINE) {
        String end = redrawn && percent < 100 ? "\r" : "\n";
        session().err().printf("%s: %d%%%s", doing, percent, end).flush();
      }
    };
  }

  private static String summary(Flashed flashed, boolean withTemplate) {
    return "%s holds Rioja %s for %s at %s, %s, and reads back right."
        .formatted(
            flashed.target(),
            flashed.image().version(),
            flashed.board(),
            flashed.host(),
            withTemplate ? "with the site" : "with no template");
  }
}
