package rioja.simulation.network;

import java.util.List;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.store.Transaction;
import rioja.fabric.network.Overlay;
import rioja.networks.book.Keys;
import rioja.simulation.Bug;

/** Plants a bug between the builders and what they rely on. */
record Sabotage(Bug bug) {
  Transaction spoil(Transaction transaction) {
    return bug != Bug.NO_DECISION
        ? transaction
        : new Transaction(
            transaction.guards(),
            transaction.writes().stream()
                .filter(write -> !write.key().startsWith(Keys.DECISIONS))
                .toList());
  }

  Overlay spoil(Overlay overlay) {
    return bug == Bug.NONE
        ? overlay
        : new Overlay(overlay.networks().stream().map(this::spoil).toList(), overlay.retired());
  }

  private Overlay.Layer spoil(Overlay.Layer layer) {
    return new Overlay.Layer(
        bug == Bug.NO_SCREENS
            ? new NetworkChange(null, null, null, false).applyTo(layer.spec())
            : layer.spec(),
        bug == Bug.NO_PINS ? List.of() : layer.pins());
  }
}
