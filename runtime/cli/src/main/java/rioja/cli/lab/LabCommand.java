package rioja.cli.lab;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.Context;
import rioja.fabric.LinkMode;
import rioja.lab.EtcdNames;
import rioja.lab.Lab;
import rioja.lab.ProcessStatus;
import rioja.lab.etcd.EtcdKeys;
import rioja.platform.RefusedException;
import rioja.twin.Losses;
import rioja.twin.Stats;

/** {@code rioja lab}: each method is one of its commands. */
@Command(
    name = "lab",
    description = "Run chassis on this machine, on a twin of the hardware, and break them.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = UpCommand.class,
    footer = {
      "%nRIOJA_HOME names the folder that holds a lab; several can run at once.",
      "%nExample:",
      "  rioja lab up && rioja lab cut c0/sw0:3 && rioja wait && rioja events"
    })
public final class LabCommand extends RiojaCommand {
  private static final String PROCESS =
      "A board such as c0/ctl0 or w0, a member such as etcd0 or r1/etcd0, or etcd.";
  private static final String PROCESS_OR_REGION = "Such as c0/ctl0, w0, etcd0 or r1.";
  private static final String PLACE =
      "A slot such as c0/s3, a device such as c0/ctl0, or a chassis.";
  private static final String PORT = "Either end of the link, such as c0/sw0:3.";
  private static final String DEVICE = "Such as c0/s3/ep0.";
  private static final String COUNT = "How many. Default: 1.";

  /** The JSON of a command that changes something. */
  record Done(String message) {}

  /** What can go wrong with a port-write. */
  enum Mishap {
    LOSE(Losses.Fate.LOST),
    REPEAT(Losses.Fate.REPEATED),
    DELAY(Losses.Fate.LATE);

    private final Losses.Fate fate;

    Mishap(Losses.Fate fate) {
      this.fate = fate;
    }
  }

  /** What can be lost of a maintenance transaction. */
  enum Part {
    REQUESTS(Losses.Loss.REQUEST),
    RESPONSES(Losses.Loss.RESPONSE),
    WRITES(Losses.Loss.SILENT_WRITE);

    private final Losses.Loss loss;

    Part(Losses.Loss loss) {
      this.loss = loss;
    }
  }

  @Command(description = "End all of the lab's processes. Its logs stay.")
  void down() {
    done(Lab.down(session().home()) ? "The lab is down." : "No lab was up.");
  }

  @Command(description = "List the lab's processes; with --region, that region's.")
  void ps() {
    Optional<String> only = session().chosenRegion();
    List<ProcessStatus> processes =
        lab().processes().stream()
            .filter(process -> only.isEmpty() || only.get().equals(process.region()))
            .toList();
    Table<ProcessStatus> table =
        Table.of(processes)
            .column("NAME", ProcessStatus::name)
            .column("REGION", ProcessStatus::region)
            .column("STATE", ProcessStatus::state)
            .column("ETHERNET", LabCommand::ethernet)
            .column("PID", ProcessStatus::pid)
            .column("URL", ProcessStatus::url)
            .column("LOG", ProcessStatus::log);
    session().print(processes, table::toString);
  }

  @Command(description = "Print what the twin's switches really hold, as JSON.")
  void dump() {
    session().out().println(lab().dump());
  }

  @Command(description = "Show the twin's running totals.")
  void stats() {
    Stats stats = lab().stats();
    Table<Stats> table =
        Table.of(List.of(stats))
            .column("MAINTENANCE", Stats::maintenance)
            .column("ROUTE CHANGES", Stats::routeChanges)
            .column("UNSAFE STATES", Stats::unsafeStates)
            .column("PORT RESETS", Stats::portResets);
    session().print(stats, table::toString);
  }

  @Command(description = "List the keys in a region's etcd; with --json, their values too.")
  void keys(
      @Parameters(paramLabel = "PREFIX", defaultValue = "", description = "Such as /BOX.")
          String prefix) {
    Lab lab = lab();
    List<EtcdKeys.Entry> entries =
        lab.keys(session().chosenRegion().orElse(lab.regions().get(0)), prefix);
    Table<EtcdKeys.Entry> table =
        Table.of(entries)
            .column("KEY", EtcdKeys.Entry::key)
            .column("VALUE", entry -> abridged(entry.value()));
    session().print(entries, () -> table.orElse("No key begins with '" + prefix + "'."));
  }

  @Command(description = "End a process with no warning. A controller's link stays up.")
  void kill(@Parameters(paramLabel = "PROCESS", description = PROCESS) String process) {
    lab().kill(inRegion(process));
    done(process + " is dead.");
  }

  @Command(description = "Start a process again, and wait until it serves requests.")
  void start(@Parameters(paramLabel = "PROCESS", description = PROCESS) String process) {
    lab().start(inRegion(process));
    done(process + " is running.");
  }

  @Command(description = "Stop a process in its tracks.")
  void freeze(@Parameters(paramLabel = "PROCESS", description = PROCESS) String process) {
    lab().freeze(inRegion(process));
    done(process + " is frozen.");
  }

  @Command(description = "Let a frozen process go on.")
  void thaw(@Parameters(paramLabel = "PROCESS", description = PROCESS) String process) {
    lab().thaw(inRegion(process));
    done(process + " is running.");
  }

  @Command(description = "Pull a process's Ethernet cable, or cut a region off from the others.")
  void isolate(
      @Parameters(paramLabel = "PROCESS|REGION", description = PROCESS_OR_REGION) String process) {
    Lab lab = lab();
    lab.isolate(inRegion(process));
    done(
        process
            + (lab.regions().contains(process)
                ? " is cut off from the other regions."
                : " has no Ethernet."));
  }

  @Command(description = "Give a process or a region its Ethernet back.")
  void rejoin(
      @Parameters(paramLabel = "PROCESS|REGION", description = PROCESS_OR_REGION) String process) {
    Lab lab = lab();
    lab.rejoin(inRegion(process));
    done(process + (lab.regions().contains(process) ? " is no longer cut off." : " has Ethernet."));
  }

  @Command(description = "Take out a board, a controller or a whole chassis.")
  void pull(@Parameters(paramLabel = "PLACE", description = PLACE) String place) {
    lab().pull(place);
    done(place + " is pulled.");
  }

  @Command(description = "Put back what was pulled, cold.")
  void insert(
      @Parameters(paramLabel = "PLACE", description = PLACE) String place,
      @Option(
              names = "--board",
              paramLabel = "TYPE",
              description = "Another type of board that the site lists for this slot.")
          @Nullable String type) {
    if (type == null) {
      lab().insert(place);
    } else {
      lab().insert(place, type);
    }
    done(place + " is inserted.");
  }

  @Command(description = "Reset a switch, or every chip in a slot.")
  void reset(@Parameters(paramLabel = "PLACE", description = "Such as c0/sw1.") String place) {
    lab().reset(place);
    done(place + " was reset.");
  }

  @Command(description = "Cut the link at a port.")
  void cut(@Parameters(paramLabel = "PORT", description = PORT) String port) {
    lab().cut(port);
    done("The link at " + port + " is cut.");
  }

  @Command(description = "Mend a link that was cut.")
  void mend(@Parameters(paramLabel = "PORT", description = PORT) String port) {
    lab().mend(port);
    done("The link at " + port + " is whole.");
  }

  @Command(description = "Make a link train narrow or slow.")
  void degrade(
      @Parameters(paramLabel = "PORT", description = PORT) String port,
      @Option(names = "--lanes", paramLabel = "N", defaultValue = "1", description = "Default: 1.")
          int lanes,
      @Option(
              names = "--gbaud",
              paramLabel = "RATE",
              defaultValue = "5",
              description = "Default: 5.")
          double gbaud) {
    LinkMode mode = new LinkMode(lanes, gbaud);
    lab().degrade(port, mode);
    done("The link at " + port + " trains at " + mode + ".");
  }

  @Command(description = "Make a link train as the site says.")
  void retrain(@Parameters(paramLabel = "PORT", description = PORT) String port) {
    lab().retrain(port);
    done("The link at " + port + " trains fully.");
  }

  @Command(name = "skew-ackids", description = "Put a link's ackIDs out of step.")
  void skewAckIds(@Parameters(paramLabel = "PORT", description = PORT) String port) {
    lab().skewAckIds(port);
    done("The ackIDs at " + port + " are out of step.");
  }

  @Command(description = "Make a device ignore requests, with its links up.")
  void mute(@Parameters(paramLabel = "DEVICE", description = DEVICE) String device) {
    lab().mute(device);
    done(device + " is silent.");
  }

  @Command(description = "Make a muted device answer again.")
  void unmute(@Parameters(paramLabel = "DEVICE", description = DEVICE) String device) {
    lab().unmute(device);
    done(device + " answers.");
  }

  @Command(name = "port-writes", description = "Lose, repeat or delay the next port-writes.")
  void portWrites(
      @Parameters(paramLabel = "lose|repeat|delay", description = "Delayed ones wait for 'calm'.")
          Mishap mishap,
      @Option(names = "--count", paramLabel = "N", defaultValue = "1", description = COUNT)
          int count) {
    lab().mishandlePortWrites(mishap.fate, positive(count));
    done("Port-writes to be mishandled: " + count + ".");
  }

  @Command(description = "Lose a part of each of the next maintenance transactions.")
  void lose(
      @Parameters(
              paramLabel = "requests|responses|writes",
              description = "A lost write has no effect, yet is reported as done.")
          Part part,
      @Option(names = "--count", paramLabel = "N", defaultValue = "1", description = COUNT)
          int count) {
    lab().lose(part.loss, positive(count));
    done("Transactions to be lost: " + count + ".");
  }

  @Command(description = "Mishandle no more packets, and deliver the delayed port-writes.")
  void calm() {
    lab().calm();
    done("Packets arrive as they should.");
  }

  private Lab lab() {
    Lab lab = Lab.attach(session().home());
    Optional<String> region = session().chosenRegion();
    if (region.isPresent() && !lab.regions().contains(region.get())) {
      throw Context.unknownRegion(region.get(), lab.regions());
    }
    return lab;
  }

  private String inRegion(String process) {
    return session().chosenRegion().map(region -> EtcdNames.in(region, process)).orElse(process);
  }

  private static String ethernet(ProcessStatus process) {
    if (process.isolated()) {
      return "isolated";
    }
    return process.regionIsolated() ? "own region" : "joined";
  }

  private void done(String message) {
    session().print(new Done(message), () -> message);
  }

  private static int positive(int count) {
    if (count < 1) {
      throw new RefusedException(RefusedException.Reason.BAD_INPUT, "--count must be at least 1");
    }
    return count;
  }

  private static String abridged(String value) {
    return value.replaceFirst("(?s)^(.{57}).{4,}", "$1...");
  }
}
