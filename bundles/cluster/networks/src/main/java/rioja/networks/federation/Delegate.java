package rioja.networks.federation;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rioja.cluster.peer.Nothing;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.coordination.federation.FederationId;
import rioja.coordination.lock.Fence;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.Builder;
import rioja.networks.Installer;
import rioja.networks.Office;
import rioja.networks.Offices;
import rioja.networks.Scribe;
import rioja.networks.Surroundings;
import rioja.networks.book.Edit;
import rioja.networks.book.Flow;
import rioja.networks.book.Head;
import rioja.networks.book.Holding;
import rioja.networks.book.Part;
import rioja.networks.book.Passage;
import rioja.networks.book.Treaty;
import rioja.networks.plan.Brief;
import rioja.networks.plan.Layout;
import rioja.networks.plan.Planner;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** A region's side of a change that some coordinator leads, its own included. */
public final class Delegate {
  private final Surroundings surroundings;
  private final Offices offices;
  private final Scribe scribe;
  private final Installer installer;
  private final Registry registry;

  public Delegate(
      Surroundings surroundings,
      Offices offices,
      Scribe scribe,
      Installer installer,
      Registry registry) {
    this.surroundings = surroundings;
    this.offices = offices;
    this.scribe = scribe;
    this.installer = installer;
    this.registry = registry;
  }

  /** The fencing number is raised before anything is read, and compared in the write. */
  public Protocol.Reply propose(Protocol.Proposal proposal) {
    Protocol.Motion motion = proposal.motion();
    requireOurs(motion.federation());
    Supplier<List<Guard>> fenced =
        () -> Stream.ofNullable(motion.fence()).map(registry::raise).toList();
    return scribe
        .write(
            motion.name(),
            offices::region,
            fenced,
            (edit, office) -> consider(proposal, edit, office))
        .result();
  }

  /** It may come twice, or late, or to a region that promised nothing because it was away. */
  public Nothing conclude(Protocol.Conclusion conclusion) {
    requireOurs(conclusion.federation());
    Scribe.Entry<Boolean> entry =
        scribe.write(
            conclusion.name(), offices::region, (edit, office) -> conclude(conclusion, edit));
    if (entry.result()) {
      installer.confirm(conclusion.name(), entry.serials(), entry.atlas());
    }
    return new Nothing();
  }

  public Protocol.Ruling rule(Protocol.Inquiry inquiry) {
    requireOurs(inquiry.federation());
    return new Protocol.Ruling(registry.ruling(inquiry.fence()).orElse(null));
  }

  public void requireOurs(FederationId federation) {
    if (!surroundings.await(surroundings.federationId()).equals(federation)) {
      throw new RefusedException(
          Reason.CONFLICT, offices.voice().region() + " belongs to another federation");
    }
  }

  private static boolean conclude(Protocol.Conclusion conclusion, Edit edit) {
    Head.Promise promise = edit.head().promise();
    if (promise != null && promise.fence().equals(conclusion.fence())) {
      if (conclusion.commit()) {
        edit.keepPromise();
      } else {
        edit.dropPromise();
      }
    } else if (conclusion.commit()
        && agreedAt(edit.head())
            .filter(fence -> fence.compareTo(conclusion.fence()) < 0)
            .isPresent()) {
      edit.setLive(null);
    }
    return conclusion.commit();
  }

  private static Protocol.Reply consider(Protocol.Proposal proposal, Edit edit, Office office) {
    Protocol.Motion motion = proposal.motion();
    RegionName self = requireNonNull(office.region());
    requireSameStart(motion, edit.head(), self);
    NetworkSpec spec = motion.spec();
    if (spec == null || !proposal.regions().contains(self)) {
      edit.prepare(requireNonNull(motion.fence()), motion.coordinator(), null);
      return new Protocol.Reply(List.of(), null, null, null, List.of());
    }
    Builder.requireAdmissible(spec, motion.newcomers(), edit, office.atlas());
    Map<Flow, Optional<PortRef>> agreed = passagesOf(proposal, edit.head());
    Planner planner =
        new Planner(office.atlas(), edit::book, new Brief(spec, agreed, proposal.offers()));
    Layout layout =
        proposal.stage() == Protocol.Stage.PROBE
            ? planner.attempt(proposal.probe().bitsPerSecond())
            : planner.best();
    Optional<RefusedException> refusal = planner.refusal(layout);
    if (proposal.stage() == Protocol.Stage.RESERVE && refusal.isPresent()) {
      throw refusal.get();
    }
    layout.exits().forEach((flow, exit) -> exit.ifPresent(any -> agreed.put(flow, exit)));
    return reply(proposal, edit, planner, layout, Passage.pack(agreed));
  }

  private static Map<Flow, Optional<PortRef>> passagesOf(Protocol.Proposal proposal, Head head) {
    Map<Flow, Optional<PortRef>> named = Passage.unpack(proposal.passages());
    if (proposal.stage() != Protocol.Stage.RETREAT) {
      return named;
    }
    Map<Flow, Optional<PortRef>> kept =
        new LinkedHashMap<>(Brief.of(head.part().orElseThrow()).agreed());
    kept.keySet().removeIf(flow -> named.containsKey(new Flow(flow.from(), flow.to(), null)));
    return kept;
  }

  private static Protocol.Reply reply(
      Protocol.Proposal proposal,
      Edit edit,
      Planner planner,
      Layout layout,
      List<Passage> passages) {
    Protocol.Motion motion = proposal.motion();
    Fence fence = motion.fence();
    Treaty treaty =
        fence == null || proposal.regions().size() == 1
            ? null
            : new Treaty(fence, proposal.regions(), passages);
    Holding holding =
        layout.hold(
            requireNonNull(motion.spec()), motion.declared(), treaty, planner.condition(layout));
    Optional<Flow> stuck = layout.cut().stream().findFirst();
    if (proposal.stage() != Protocol.Stage.PROBE && fence != null) {
      edit.prepare(fence, motion.coordinator(), holding);
    }
    String trouble = stuck.map(planner::obstacle).orElse(holding.part().condition().trouble());
    return new Protocol.Reply(
        passages, layout.bottleneck().orElse(null), stuck.orElse(null), trouble, holding.links());
  }

  /** A region that has missed a decision takes part in no later change until it has caught up. */
  private static void requireSameStart(Protocol.Motion motion, Head head, RegionName self) {
    Builder.requireUnpromised(motion.name(), head);
    Treaty former = motion.former();
    boolean hadPart = former != null && former.regions().contains(self);
    if (hadPart && !canFollow(motion, head, requireNonNull(former))) {
      throw new RefusedException(
          Reason.UNAVAILABLE,
          "%s and %s do not agree on %s yet; try again"
              .formatted(motion.coordinator(), self, motion.name()));
    }
    boolean ownLocal = self.equals(motion.coordinator()) && agreedAt(head).isEmpty();
    if (!hadPart && head.live() != null && !ownLocal) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "there is a network named %s already, in %s".formatted(motion.name(), self));
    }
  }

  /** A region whose etcd has lost a change can still let the network go. */
  private static boolean canFollow(Protocol.Motion motion, Head head, Treaty former) {
    return agreedAt(head)
        .map(
            own ->
                own.equals(former.fence())
                    || (motion.spec() == null && own.compareTo(former.fence()) < 0))
        .orElse(motion.spec() == null && head.live() == null);
  }

  private static Optional<Fence> agreedAt(Head head) {
    return head.part().map(Part::treaty).map(Treaty::fence);
  }
}
