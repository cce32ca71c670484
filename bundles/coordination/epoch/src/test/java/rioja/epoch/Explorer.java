package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.coordination.provider.MutexProvider;
import rioja.epoch.Peer.Mail;

/**
 * Visits every interleaving of a provider's real code, breadth first. In each state at most one
 * region is inside, and entries are counted 1, 2, 3. From each, all requests can still be served.
 */
final class Explorer {
  /**
   * What a run may do.
   *
   * @param requests of all regions together
   * @param losses of a request; the epochs deal with a lost token
   * @param earlyResends time-outs while messages are still on their way
   */
  record Bounds(int regions, int requests, boolean reordering, int losses, int earlyResends) {}

  private enum Phase {
    IDLE,
    WAITING,
    INSIDE
  }

  private enum Move {
    ASK,
    LEAVE,
    TIME_OUT
  }

  /** One state of one region's mutex, with inputs that lead to it. Equal states are one object. */
  private static final class Local {
    final List<Object> history;
    final Map<Object, Reaction> reactions = new HashMap<>();

    Local(List<Object> history) {
      this.history = history;
    }
  }

  private record Reaction(Local next, List<Mail> sent, List<Long> entries) {}

  private record State(
      List<Local> locals,
      List<Phase> phases,
      List<Mail> mail,
      long entries,
      int requests,
      int losses,
      int resends) {
    State spend(int request, int loss, int resend, List<Mail> rest) {
      return new State(
          locals, phases, rest, entries, requests - request, losses - loss, resends - resend);
    }

    boolean finished() {
      return mail.isEmpty() && phases.stream().allMatch(Phase.IDLE::equals);
    }
  }

  private final MutexProvider provider;
  private final Bounds bounds;
  private final Map<String, Local> locals = new HashMap<>();
  private final Map<Mail, Integer> mailOrder = new HashMap<>();

  Explorer(MutexProvider provider, Bounds bounds) {
    this.provider = provider;
    this.bounds = bounds;
  }

  /** Gives the number of states, or throws {@link AssertionError}. */
  int explore() {
    State first =
        new State(
            Stream.generate(() -> new Local(List.of())).limit(bounds.regions()).toList(),
            Collections.nCopies(bounds.regions(), Phase.IDLE),
            List.of(),
            0,
            bounds.requests(),
            bounds.losses(),
            bounds.earlyResends());
    Map<State, List<State>> predecessors = new HashMap<>(Map.of(first, new ArrayList<>()));
    Deque<State> open = new ArrayDeque<>(List.of(first));
    for (State state = open.poll(); state != null; state = open.poll()) {
      for (State next : successors(state)) {
        List<State> before =
            predecessors.computeIfAbsent(
                next,
                unseen -> {
                  open.add(unseen);
                  return new ArrayList<>(2);
                });
        // Being served must not depend on a further request, or on a fault.
        if (next.requests() == state.requests()
            && next.losses() == state.losses()
            && next.resends() == state.resends()) {
          before.add(state);
        }
      }
    }
    requireProgress(predecessors);
    return predecessors.size();
  }

  private static void requireProgress(Map<State, List<State>> predecessors) {
    Set<State> able =
        predecessors.keySet().stream().filter(State::finished).collect(Collectors.toSet());
    Deque<State> open = new ArrayDeque<>(able);
    for (State state = open.poll(); state != null; state = open.poll()) {
      predecessors.get(state).stream().filter(able::add).forEach(open::add);
    }
    assertThat(
            predecessors.keySet().stream()
                .filter(state -> !able.contains(state))
                .map(State::phases)
                .findAny())
        .as("a state in which a request starves")
        .isEmpty();
  }

  private List<State> successors(State state) {
    List<State> next = new ArrayList<>();
    for (int region = 0; region < bounds.regions(); region++) {
      Phase phase = state.phases().get(region);
      if (phase == Phase.INSIDE) {
        next.add(react(state, region, Move.LEAVE));
      } else if (phase == Phase.IDLE && state.requests() > 0) {
        next.add(react(state.spend(1, 0, 0, state.mail()), region, Move.ASK));
      } else if (phase == Phase.WAITING && state.mail().isEmpty()) {
        next.add(react(state, region, Move.TIME_OUT));
      } else if (phase == Phase.WAITING && state.resends() > 0) {
        next.add(react(state.spend(0, 0, 1, state.mail()), region, Move.TIME_OUT));
      }
    }
    IntStream.range(0, state.mail().size()).forEach(place -> next.addAll(fates(state, place)));
    return next;
  }

  private List<State> fates(State state, int place) {
    List<Mail> rest = new ArrayList<>(state.mail());
    Mail mail = rest.remove(place);
    if (!bounds.reordering() && place > 0 && link(rest.get(place - 1)) == link(mail)) {
      return List.of();
    }
    State delivered = react(state.spend(0, 0, 0, rest), mail.to(), mail);
    boolean losable =
        state.losses() > 0 && mail.message().getClass().getSimpleName().equals("Request");
    return losable ? List.of(delivered, state.spend(0, 1, 0, rest)) : List.of(delivered);
  }

  private State react(State state, int region, Object input) {
    Local local = state.locals().get(region);
    Reaction reaction =
        local.reactions.computeIfAbsent(input, unseen -> replay(region, local, input));
    List<Local> nextLocals = new ArrayList<>(state.locals());
    nextLocals.set(region, reaction.next());
    List<Phase> phases = new ArrayList<>(state.phases());
    if (input == Move.ASK || input == Move.LEAVE) {
      phases.set(region, input == Move.ASK ? Phase.WAITING : Phase.IDLE);
    }
    long entries = state.entries();
    for (long count : reaction.entries()) {
      if (phases.contains(Phase.INSIDE)
          || phases.get(region) != Phase.WAITING
          || count != ++entries) {
        throw new AssertionError(
            "region %d makes entry %d of %d while the regions are %s"
                .formatted(region, count, entries, phases));
      }
      phases.set(region, Phase.INSIDE);
    }
    List<Mail> mail = new ArrayList<>(state.mail());
    mail.addAll(reaction.sent());
    mail.sort(
        Comparator.comparingInt(
            each ->
                bounds.reordering()
                    ? mailOrder.computeIfAbsent(each, unseen -> mailOrder.size())
                    : link(each)));
    return new State(
        nextLocals, phases, mail, entries, state.requests(), state.losses(), state.resends());
  }

  /** A mutex cannot be copied, so it is brought to its state afresh. */
  private Reaction replay(int region, Local local, Object input) {
    Peer peer = new Peer(provider, region, bounds.regions());
    local.history.forEach(earlier -> feed(peer, earlier));
    peer.sent.clear();
    peer.entries.clear();
    feed(peer, input);
    Local next =
        locals.computeIfAbsent(
            region + peer.fingerprint(),
            unseen -> new Local(Stream.concat(local.history.stream(), Stream.of(input)).toList()));
    return new Reaction(next, peer.sent, peer.entries);
  }

  private static void feed(Peer peer, Object input) {
    if (input instanceof Mail mail) {
      peer.receive(mail);
    } else if (input == Move.ASK) {
      peer.ask();
    } else if (input == Move.LEAVE) {
      peer.leave();
    } else {
      peer.timeOut();
    }
  }

  private int link(Mail mail) {
    return mail.from() * bounds.regions() + mail.to();
  }
}
