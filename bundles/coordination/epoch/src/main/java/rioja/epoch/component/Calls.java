package rioja.epoch.component;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.coordination.federation.FederationId;
import rioja.coordination.lock.LockList;
import rioja.epoch.Envelope;

/** What one region's epoch service asks of another's. */
final class Calls {
  /** An {@link Envelope}. It stays a tree until the receiver can count it if it is malformed. */
  record Parcel(@Nullable JsonNode envelope) {}

  record Inquiry(FederationId federation) {}

  static final Method<Parcel, Nothing> POST =
      new Method<>("federation.post/1", Parcel.class, Nothing.class);

  /** Proves that two regions reach and trust each other, before either commits to anything. */
  static final Method<Nothing, Nothing> GREET =
      new Method<>("federation.greet/1", Nothing.class, Nothing.class);

  static final Method<Inquiry, LockList> CLAIMS =
      new Method<>("federation.claims/1", Inquiry.class, LockList.class);

  private Calls() {}
}
