package rioja.networks.book;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;

/**
 * The flows from each of some members to each of others that cross a region's border alike.
 *
 * @param entry null if they start in the region
 * @param exit null if they end in it, or have no way out yet
 */
public record Passage(
    @Nullable PortRef entry,
    @Nullable PortRef exit,
    List<DeviceName> senders,
    List<DeviceName> receivers) {
  public Passage {
    senders = List.copyOf(senders);
    receivers = List.copyOf(receivers);
  }

  /** Flows with their exits, in few passages. */
  public static List<Passage> pack(Map<Flow, Optional<PortRef>> exits) {
    Map<Passage, List<DeviceName>> bySender = new LinkedHashMap<>();
    exits.forEach(
        (flow, exit) ->
            bySender
                .computeIfAbsent(
                    new Passage(flow.entry(), exit.orElse(null), List.of(flow.from()), List.of()),
                    any -> new ArrayList<>())
                .add(flow.to()));
    Map<Passage, List<DeviceName>> byReceivers = new LinkedHashMap<>();
    bySender.forEach(
        (each, receivers) ->
            byReceivers
                .computeIfAbsent(
                    new Passage(each.entry, each.exit, List.of(), receivers),
                    any -> new ArrayList<>())
                .addAll(each.senders));
    List<Passage> passages = new ArrayList<>();
    byReceivers.forEach(
        (each, senders) ->
            passages.add(new Passage(each.entry, each.exit, senders, each.receivers)));
    return passages;
  }

  public static Map<Flow, Optional<PortRef>> unpack(List<Passage> passages) {
    Map<Flow, Optional<PortRef>> exits = new LinkedHashMap<>();
    for (Passage each : passages) {
      for (DeviceName from : each.senders) {
        each.receivers.forEach(
            to -> exits.put(new Flow(from, to, each.entry), Optional.ofNullable(each.exit)));
      }
    }
    return exits;
  }
}
