package rioja.http;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.RouteTrace;
import rioja.http.documents.IdMap;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

/** Follows a packet across the region, asking each chassis on its way for one leg. */
final class Tracer {
  private final Services services;
  private final Relay relay;

  Tracer(Services services, Relay relay) {
    this.services = services;
    this.relay = relay;
  }

  RouteTrace trace(Call call) {
    String from = call.required("from", String::valueOf);
    String to = call.required("to", String::valueOf);
    IdMap ids = IdMap.of(services.site().site());
    IdMap.Position source = ids.find(from);
    IdMap.Position target = ids.find(to);
    services.requireMember(source.chassis());
    if (source.chassis().equals(target.chassis())) {
      Question inside = Question.get(source.chassis(), "/trace").with("from", from).with("to", to);
      return relay.ask(source.chassis(), inside, RouteTrace.class);
    }
    // A name has several IDs where its slot takes several types of board.
    boolean ambiguous =
        ids.nodes().stream().filter(p -> p.name().equals(target.name())).count() > 1;
    DeviceId id =
        ambiguous && to.equals(target.name().text())
            ? node(target).map(NodeView::id).orElse(target.id())
            : target.id();
    List<RouteTrace.Hop> hops = new ArrayList<>();
    Optional<PortRef> first =
        node(source).filter(node -> node.state() == DeviceState.ONLINE).map(NodeView::attachment);
    String failure =
        first.isPresent() ? follow(first.get(), id, hops) : source.name() + " is not online";
    return new RouteTrace(source.name(), target.name(), id, hops, failure);
  }

  /** Adds the hops, and gives the reason if the packet is not seen to arrive. */
  private @Nullable String follow(PortRef first, DeviceId id, List<RouteTrace.Hop> hops) {
    Set<PortRef> entered = new HashSet<>();
    for (PortRef ingress = first; entered.add(ingress); ) {
      ChassisName chassis = ingress.device().chassis();
      if (!services.members().contains(chassis)) {
        return "it leaves the region for " + ingress;
      }
      Leg leg;
      try {
        Question question = Question.get(chassis, "/leg").with("ingress", ingress);
        leg = relay.ask(chassis, question.with("id", id.value()), Leg.class);
      } catch (ProblemException e) {
        if (e.problem().kind() != Problem.Kind.SILENT) {
          throw e;
        }
        return "it cannot be followed beyond " + ingress + ", as " + e.getMessage();
      }
      hops.addAll(leg.hops());
      if (leg.onward() == null) {
        return leg.failure();
      }
      ingress = leg.onward();
    }
    return "it goes round in a circle";
  }

  private Optional<NodeView> node(IdMap.Position position) {
    ChassisName chassis = position.chassis();
    return Stream.of(relay.ask(chassis, Question.get(chassis, "/nodes"), NodeView[].class))
        .filter(node -> node.name().equals(position.name()))
        .findAny();
  }
}
