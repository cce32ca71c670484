package rioja.client;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;
import rioja.client.Survey.Answer;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.StoreHealth;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.http.documents.Settled;

/** One region, reached through its boards. It holds nothing open, and threads may share it. */
public final class RiojaClient {
  private static final Duration REDISCOVER_PAUSE = Duration.ofMillis(200);

  private final List<BoardClient> boards;

  /** Empty where the addresses came without names. */
  private final Map<ChassisName, List<BoardClient>> controllers;

  private RiojaClient(List<BoardClient> boards, Map<ChassisName, List<BoardClient>> controllers) {
    this.boards = boards;
    this.controllers = controllers;
  }

  /** The first region of a context. */
  public static RiojaClient of(Context context) {
    return of(context, context.regions().stream().findFirst().orElse(""));
  }

  public static RiojaClient of(Context context, String region) {
    Map<ChassisName, List<BoardClient>> controllers = new LinkedHashMap<>();
    for (Context.Address address : context.boards()) {
      if (address.region().equals(region)) {
        BoardStatus.chassisOf(address.name())
            .map(chassis -> controllers.computeIfAbsent(chassis, name -> new ArrayList<>()))
            .ifPresent(pair -> pair.add(new BoardClient(address.api(), context.token())));
      }
    }
    if (controllers.isEmpty()) {
      throw Kind.NOT_FOUND.because(
          "no region is named '%s'; the regions are %s".formatted(region, context.regions()));
    }
    return new RiojaClient(
        controllers.values().stream().flatMap(List::stream).toList(), controllers);
  }

  /** The boards at some addresses. Give both of a chassis's controllers to follow a failover. */
  public static RiojaClient of(List<URI> apis, String token) {
    return new RiojaClient(
        apis.stream().distinct().map(api -> new BoardClient(api, token)).toList(), Map.of());
  }

  /** The chassis whose controllers this client can reach. */
  public List<ChassisName> chassisNames() {
    if (!controllers.isEmpty()) {
      return List.copyOf(controllers.keySet());
    }
    try (Survey survey = Survey.start(boards, status -> true, BoardClient.PROBE_PATIENCE)) {
      Answer best = survey.best();
      List<ChassisName> names =
          survey.answers().stream()
              .flatMap(answer -> BoardStatus.chassisOf(answer.status().board()).stream())
              .distinct()
              .sorted(Comparator.comparing(ChassisName::text))
              .toList();
      if (names.isEmpty()) {
        throw Kind.BAD_INPUT.because(best.status().board() + " is not a chassis's controller");
      }
      return names;
    }
  }

  /** The first chassis. */
  public ChassisClient chassis() {
    return client(chassisNames().get(0));
  }

  public ChassisClient chassis(ChassisName name) {
    requireKnown(name, chassisNames());
    return client(name);
  }

  /** The site, through the first chassis. */
  public SiteClient site() {
    return site(chassisNames().get(0));
  }

  public SiteClient site(ChassisName through) {
    List<ChassisName> all = chassisNames();
    requireKnown(through, all);
    return new SiteClient(
        controllersOf(through),
        all.stream().filter(name -> !name.equals(through)).map(this::controllersOf).toList());
  }

  /** The roles as each chassis's own boards give them. A chassis that is silent has none. */
  public RegionStatus status() {
    List<ChassisName> names = chassisNames();
    Map<ChassisName, Future<Answer>> asked = inParallel(names, name -> controllersOf(name).best());
    List<ProblemException> failures = new ArrayList<>();
    Map<ChassisName, Answer> answers = collect(asked, (name, failure) -> failures.add(failure));
    Answer first =
        answers.values().stream()
            .min(Comparator.comparing(answer -> !answer.status().leading()))
            .orElseThrow(() -> failures.get(0));

    Map<ChassisName, ChassisStatus> roles = new LinkedHashMap<>();
    names.forEach(name -> roles.put(name, new ChassisStatus(name, null, null, Term.NONE)));
    for (ChassisStatus recorded : first.status().chassis()) {
      ChassisName name = recorded.name();
      roles.put(
          name,
          names.contains(name) ? new ChassisStatus(name, null, null, recorded.term()) : recorded);
    }
    for (Answer answer : answers.values()) {
      RoleState role = answer.status().role();
      if (role != null) {
        roles.put(
            role.chassis(),
            new ChassisStatus(role.chassis(), role.primary(), role.standby(), role.term()));
      }
    }
    StoreHealth etcd = first.status().etcd();
    return new RegionStatus(
        first.status().region(),
        null,
        first.board().api(),
        etcd.endpoints(),
        etcd.reachable(),
        List.copyOf(roles.values()));
  }

  /**
   * Returns once every chassis has a live primary whose sweep and audit, begun after this call,
   * found nothing to change. On a timeout the message says what each chassis still lacked.
   */
  public List<Settled> settle(Duration timeout) {
    Deadline deadline = Deadline.in(timeout);
    Map<ChassisName, Future<Settled>> asked =
        inParallel(chassisNames(deadline), name -> client(name).settle(deadline.left()));
    List<String> lacking = new ArrayList<>();
    Map<ChassisName, Settled> settled =
        collect(
            asked,
            (name, failure) -> {
              if (!deadline.left().minusSeconds(1).isNegative()) {
                throw failure;
              }
              lacking.add(name + " (" + failure.getMessage() + ")");
            });
    if (!lacking.isEmpty()) {
      throw Kind.TIMEOUT.because("timed out waiting for " + String.join(" and ", lacking));
    }
    return List.copyOf(settled.values());
  }

  private List<ChassisName> chassisNames(Deadline deadline) {
    while (true) {
      try {
        return chassisNames();
      } catch (ProblemException e) {
        if (e.problem().kind() != Kind.UNAVAILABLE || deadline.passed()) {
          throw e;
        }
        Deadline.in(REDISCOVER_PAUSE).sleep();
      }
    }
  }

  private static void requireKnown(ChassisName name, List<ChassisName> known) {
    if (!known.contains(name)) {
      throw Kind.NOT_FOUND.because(
          "no board of a chassis named %s is known; the chassis are %s".formatted(name, known));
    }
  }

  private ChassisClient client(ChassisName name) {
    return new ChassisClient(name, controllersOf(name));
  }

  private Controllers controllersOf(ChassisName name) {
    return new Controllers(name, controllers.getOrDefault(name, boards));
  }

  private static <T> Map<ChassisName, Future<T>> inParallel(
      List<ChassisName> names, Function<ChassisName, T> call) {
    Map<ChassisName, Future<T>> calls = new LinkedHashMap<>();
    names.forEach(name -> calls.put(name, Wire.CALLS.submit(() -> call.apply(name))));
    return calls;
  }

  private static <T> Map<ChassisName, T> collect(
      Map<ChassisName, Future<T>> calls, BiConsumer<ChassisName, ProblemException> onFailure) {
    Map<ChassisName, T> results = new LinkedHashMap<>();
    try {
      for (Map.Entry<ChassisName, Future<T>> call : calls.entrySet()) {
        try {
          results.put(call.getKey(), call.getValue().get());
        } catch (ExecutionException e) {
          if (!(e.getCause() instanceof ProblemException failure)) {
            throw new CompletionException(e.getCause());
          }
          onFailure.accept(call.getKey(), failure);
        }
      }
      return results;
    } catch (InterruptedException e) {
      throw Deadline.interrupted();
    } finally {
      calls.values().forEach(call -> call.cancel(true));
    }
  }
}
