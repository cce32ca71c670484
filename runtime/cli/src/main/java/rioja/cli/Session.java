package rioja.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import rioja.client.ChassisClient;
import rioja.client.Context;
import rioja.client.Listings;
import rioja.client.RiojaClient;
import rioja.client.SiteClient;
import rioja.fabric.ChassisName;
import rioja.http.documents.Merged;
import rioja.http.documents.Problem;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.Silence;
import rioja.platform.Json;

/** One run of the command: its streams, its environment and the options that all commands take. */
@Command(
    name = "rioja",
    description = "Manages RapidIO chassis.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "%nExit status: 0 done, 1 failed or timed out, 2 bad input.",
      "%nExamples:",
      "  rioja lab up && rioja nodes",
      "  rioja login https://ctl0:8443 --ca ca.pem --token-file token && rioja status",
      "  rioja --etcd https://etcd0:2379 --credentials client --token-file token check"
    })
public final class Session extends RiojaCommand {

  /** Loaded only by a command that prints JSON. */
  private static final class Mapper {
    static final ObjectMapper JSON = Json.newMapper();

    /** The control characters that JSON allows in a text, and that a terminal may obey. */
    static final Pattern UNESCAPED = Pattern.compile("[\\x7f-\\x9f]");
  }

  private final Map<String, String> environment;
  private final PrintWriter out;
  private final PrintWriter err;
  private final BooleanSupplier terminal;
  private boolean printedDocument;

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print one JSON document.")
  private boolean json;

  @Option(
      names = "--region",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "The region. Default: the first.")
  private @Nullable String region;

  @Option(
      names = "--chassis",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "Only this chassis. Default: the one that an argument names, or all.")
  private @Nullable ChassisName chassis;

  @Mixin private final Connection connection;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  Session(
      Map<String, String> environment, PrintWriter out, PrintWriter err, BooleanSupplier terminal) {
    this.terminal = terminal;
    this.environment = Map.copyOf(environment);
    connection = new Connection(this.environment);
    this.out = out;
    this.err = err;
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** The folder with a lab's state and credentials. */
  public Path home() {
    return Context.home(environment);
  }

  public boolean json() {
    return json;
  }

  public PrintWriter out() {
    return out;
  }

  public PrintWriter err() {
    return err;
  }

  /** Whether a person watches standard error, so that a line there may be redrawn. */
  public boolean onTerminal() {
    return terminal.getAsBoolean();
  }

  /** Prints a command's result: as JSON if that was asked for, or else as lines for people. */
  public void print(Object document, Supplier<String> forPeople) {
    if (json) {
      printJson(document);
    } else {
      out.println(forPeople.get());
    }
  }

  public void printJson(Object document) {
    try {
      String text = Mapper.JSON.writeValueAsString(document);
      out.println(
          Mapper.UNESCAPED
              .matcher(text)
              .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0))));
      printedDocument = true;
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Tells the user something that is no part of the result. */
  public void note(String message) {
    message.lines().map(Table::printable).forEach(err::println);
  }

  /** The chosen region. */
  public RiojaClient client() {
    return connection.client(region);
  }

  public Connection connection() {
    return connection;
  }

  /** The region that {@code --region} names. */
  public Optional<String> chosenRegion() {
    return Optional.ofNullable(region);
  }

  /** The chassis that {@code --chassis} names. */
  public Optional<ChassisName> chosenChassis() {
    return Optional.ofNullable(chassis);
  }

  /** The chosen chassis, which may be left unsaid only in a region that has one. */
  public ChassisClient chassis() {
    RiojaClient client = client();
    List<ChassisName> names = chassis == null ? client.chassisNames() : List.of(chassis);
    if (names.size() != 1) {
      throw Kind.BAD_INPUT.because("name one of the chassis " + names);
    }
    return client.chassis(names.get(0));
  }

  /** The chassis that an argument names, which must not contradict {@code --chassis}. */
  public ChassisClient chassis(ChassisName named) {
    return client().chassis(agreed(named));
  }

  /** The chosen chassis, or else all. */
  public Listings listings() {
    return chassis == null ? client().all() : client().only(chassis);
  }

  public Listings listings(ChassisName named) {
    return client().only(agreed(named));
  }

  public SiteClient site() {
    return client().site();
  }

  /** Says that an answer is partial. */
  public void note(Silence silence) {
    note(
        "rioja: %s %s: %s"
            .formatted(
                silence.stale() ? "the data is stale for" : "there is no answer from",
                silence.chassis(),
                silence.reason()));
  }

  /** Prints a merged answer, with the rows of a silent chassis marked. */
  public <T> void print(
      Merged<T> answer, Function<T, ChassisName> chassisOf, Table<T> table, String ifEmpty) {
    if (answer.silent().stream().anyMatch(Silence::stale)) {
      table.column("DATA", row -> answer.stale(chassisOf.apply(row)) ? "stale" : "live");
    }
    print(answer, () -> answer.silent().isEmpty() ? table.orElse(ifEmpty) : table.toString());
    answer.silent().forEach(this::note);
  }

  void report(Problem problem, boolean asJson) {
    if (asJson && !printedDocument) {
      printJson(problem);
    }
    // Editors jump to lines that begin with file:line.
    note(problem.faults() == null ? "rioja: " + problem.detail() : problem.detail());
  }

  private ChassisName agreed(ChassisName named) {
    if (chassis != null && !chassis.equals(named)) {
      throw Kind.BAD_INPUT.because(
          "--chassis says " + chassis + ", but an argument names " + named);
    }
    return named;
  }
}
