package rioja.networks.federation;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.NetworkState;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Fence;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.Builder;
import rioja.networks.Calls;
import rioja.networks.Offices;
import rioja.networks.Order;
import rioja.networks.Reports;
import rioja.networks.Surroundings;
import rioja.networks.book.Condition;
import rioja.networks.book.Flow;
import rioja.networks.book.Head;
import rioja.networks.book.Part;
import rioja.networks.book.Shelf;
import rioja.networks.book.Treaty;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Leads the changes that cross regions, and leaves their ending to {@link SecondPhase}. */
public final class Convener {
  private static final Duration ASKING = Duration.ofSeconds(3);
  private static final long REROUTING_MILLIS = 5000;

  /** A change that is decided. */
  private record Outcome(
      NetworkState state, Registry.Decision decision, Set<RegionName> promised) {}

  private record Attempt(Condition condition, long againAtMillis) {}

  private final Surroundings surroundings;
  private final Shelf shelf;
  private final Offices offices;
  private final Registry registry;
  private final Embassy embassy;
  private final SecondPhase secondPhase;
  private final Map<NetworkName, Attempt> attempts = new ConcurrentHashMap<>();

  public Convener(
      Surroundings surroundings, Shelf shelf, Offices offices, Registry registry, Embassy embassy) {
    this.surroundings = surroundings;
    this.shelf = shelf;
    this.offices = offices;
    this.registry = registry;
    this.embassy = embassy;
    secondPhase = new SecondPhase(surroundings, shelf, offices, registry, embassy);
  }

  public NetworkState carryOut(Order order) {
    Function<Head, Optional<NetworkSpec>> outcome =
        head -> order.outcome(head, offices.gazetteer());
    BiFunction<Sitting, Head, NetworkState> work =
        (sitting, head) -> prepare(sitting, head, outcome.apply(head), order.dryRun());
    if (order.dryRun()) {
      Head head = head(order.name());
      return work.apply(
          sitting(order.name(), head, outcome.apply(head), order.bySite(), null), head);
    }
    Outcome decided = decide(order.name(), outcome, head -> order.bySite(), work);
    surroundings.record(order.event(), order.name(), Reports.summary(decided.state().spec()));
    deliverPatiently(decided);
    return decided.state();
  }

  /** Seeks other fibres for the networks that this region cannot mend by itself, by priority. */
  public void reroute(List<Part> parts) {
    List<Part> needy =
        parts.stream()
            .filter(part -> part.treaty() != null && part.condition().lacksRoom())
            .sorted(Comparator.comparing(Part::spec, NetworkSpec.BY_PRIORITY))
            .toList();
    attempts.keySet().retainAll(needy.stream().map(Part::name).collect(Collectors.toSet()));
    for (Part part : needy) {
      Attempt last = attempts.get(part.name());
      if (last == null
          || !last.condition().equals(part.condition())
          || surroundings.nowMillis() >= last.againAtMillis()) {
        attempts.put(
            part.name(),
            new Attempt(part.condition(), surroundings.nowMillis() + REROUTING_MILLIS));
        if (!reroute(part.name()) && part.condition().cut() > 0) {
          retreat(part, new Impasse(shelf, offices).flowsOf(part, needy));
        }
      }
    }
  }

  public void hasten() {
    attempts.clear();
  }

  /**
   * Delivers old decisions, and asks after open promises. Says whether none is left that can be.
   */
  public boolean resolve() {
    return secondPhase.resolve();
  }

  /** Adds what the other regions know of these networks. */
  public List<NetworkState> withNews(List<NetworkState> here, Calls.Query query) {
    Set<RegionName> regions =
        here.stream()
            .flatMap(each -> each.regions().stream())
            .collect(Collectors.toCollection(TreeSet::new));
    if (regions.isEmpty()) {
      return here;
    }
    Embassy.Mission mission = embassy.mission();
    regions.remove(mission.self());
    Map<RegionName, CompletableFuture<Optional<Calls.Listing>>> answers = new TreeMap<>();
    regions.forEach(
        region ->
            answers.put(
                region,
                mission
                    .call(region, Protocol.SURVEY, new Protocol.Survey(mission.id(), query), ASKING)
                    .handle((listing, failure) -> Optional.ofNullable(listing))));
    News news = new News();
    answers.forEach((region, answer) -> news.add(region, surroundings.await(answer)));
    return here.stream().map(news::addTo).toList();
  }

  private NetworkState prepare(
      Sitting sitting, Head head, Optional<NetworkSpec> next, boolean dryRun) {
    if (next.isEmpty()) {
      if (!dryRun) {
        sitting.prepareDeletion();
      }
      return head.part().orElseThrow().describe(List.of());
    }
    Negotiation.Terms terms = sitting.negotiate();
    boolean fits = terms.ceiling() >= next.get().bandwidth().bitsPerSecond();
    if (!fits && !head.asksNoMore(next.get())) {
      throw terms.bottleneck().orElseThrow().refuse(next.get());
    }
    return sitting.prepare(terms, fits ? Protocol.Stage.RESERVE : Protocol.Stage.CONNECT);
  }

  /**
   * It looks first without the mutex, so that a network that cannot be helped costs no turn. Says
   * whether there is a way.
   */
  private boolean reroute(NetworkName name) {
    Function<Head, Optional<NetworkSpec>> same =
        head ->
            Optional.of(
                head.part()
                    .filter(part -> part.condition().lacksRoom())
                    .orElseThrow(() -> new RefusedException(Reason.CONFLICT, name + " is mended"))
                    .spec());
    try {
      Head head = head(name);
      Optional<NetworkSpec> spec = same.apply(head);
      Negotiation.Terms terms = sitting(name, head, spec, false, null).negotiate();
      if (head.part().orElseThrow().condition().cut() > 0
          || terms.ceiling() >= spec.orElseThrow().bandwidth().bitsPerSecond()) {
        deliverPatiently(
            decide(
                name,
                same,
                now -> now.part().orElseThrow().declared(),
                (sitting, now) -> prepare(sitting, now, same.apply(now), false)));
        surroundings.record(
            "network-rerouted", name, "its way between the regions was sought again");
      }
      return true;
    } catch (RefusedException noBetter) {
      // Its alarm stands, and it is tried again.
      return noBetter.reason() != Reason.CONFLICT;
    }
  }

  private void retreat(Part part, List<Flow> flows) {
    Function<Head, Optional<NetworkSpec>> same =
        head ->
            Optional.of(
                head.part()
                    .filter(part::equals)
                    .orElseThrow(
                        () -> new RefusedException(Reason.CONFLICT, part.name() + " has changed"))
                    .spec());
    try {
      if (!flows.isEmpty()) {
        deliverPatiently(
            decide(
                part.name(),
                same,
                now -> part.declared(),
                (sitting, now) -> sitting.prepareRetreat(flows)));
      }
    } catch (RefusedException notNow) {
      // It is tried again with the next search.
    }
  }

  private Outcome decide(
      NetworkName name,
      Function<Head, Optional<NetworkSpec>> outcome,
      Predicate<Head> declared,
      BiFunction<Sitting, Head, NetworkState> work) {
    try (Turnstile turn = new Turnstile(surroundings, name)) {
      registry.underWay().add(turn.fence());
      try {
        registry.raise(turn.fence());
        Head head = head(name);
        Sitting sitting = sitting(name, head, outcome.apply(head), declared.test(head), turn);
        NetworkState state = orUndo(name, turn.fence(), sitting, () -> work.apply(sitting, head));
        Registry.Decision decision = new Registry.Decision(name, turn.fence(), sitting.concerned());
        secondPhase.decideOrDoubt(decision);
        return new Outcome(state, decision, sitting.asked());
      } finally {
        registry.underWay().remove(turn.fence());
      }
    }
  }

  private NetworkState orUndo(
      NetworkName name, Fence fence, Sitting sitting, Supplier<NetworkState> work) {
    try {
      return work.get();
    } catch (RefusedException refusal) {
      secondPhase.undo(name, fence, sitting.asked());
      throw refusal;
    }
  }

  private void deliverPatiently(Outcome outcome) {
    secondPhase.deliverPatiently(outcome.decision(), outcome.promised());
  }

  private Head head(NetworkName name) {
    Head head = shelf.edit(name).head();
    Builder.requireUnpromised(name, head);
    return head;
  }

  private Sitting sitting(
      NetworkName name,
      Head head,
      Optional<NetworkSpec> next,
      boolean declared,
      @Nullable Turnstile turn) {
    Embassy.Mission mission = embassy.mission();
    Protocol.Motion motion =
        new Protocol.Motion(
            mission.id(),
            mission.self(),
            turn == null ? null : turn.fence(),
            name,
            next.orElse(null),
            declared,
            head.part()
                .map(Part::treaty)
                .map(each -> new Treaty(each.fence(), each.regions(), List.of()))
                .orElse(null),
            next.map(head::newcomers).orElse(List.of()));
    return new Sitting(
        surroundings,
        mission,
        offices.gazetteer(),
        motion,
        head.part(),
        turn == null ? () -> {} : turn::keep);
  }
}
