package rioja.epoch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Member;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.ProviderName;

/** What regions tell each other. None is a question: an answer is a message of its own. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Message.Pulse.class, name = "pulse"),
  @JsonSubTypes.Type(value = Message.Letter.class, name = "letter"),
  @JsonSubTypes.Type(value = Message.Prepare.class, name = "prepare"),
  @JsonSubTypes.Type(value = Message.Promise.class, name = "promise"),
  @JsonSubTypes.Type(value = Message.Propose.class, name = "propose"),
  @JsonSubTypes.Type(value = Message.Accepted.class, name = "accepted"),
  @JsonSubTypes.Type(value = Message.Declined.class, name = "declined"),
  @JsonSubTypes.Type(value = Message.Decided.class, name = "decided")
})
public sealed interface Message {
  /**
   * A sign of life.
   *
   * @param epoch the sender knows of no later decision
   * @param granting the sender has a lease, or is about to get its first in this epoch
   * @param beat present if the sender takes part in that epoch, and has promised no other
   */
  record Pulse(long epoch, List<RegionName> hears, boolean granting, @Nullable Beat beat)
      implements Message {
    public Pulse {
      hears = List.copyOf(hears);
    }
  }

  /**
   * What a pulse says within an epoch.
   *
   * @param stamp the sender's clock
   * @param echo the receiver's latest stamp, which renews its lease
   * @param received the receiver's letters up to this one have arrived
   * @param carried those of its carried locks that the sender still holds
   */
  record Beat(long stamp, @Nullable Long echo, long received, List<LockName> carried) {
    public Beat {
      carried = List.copyOf(carried);
    }
  }

  /** A provider's message. Those from one region to another are numbered from 1 in each epoch. */
  record Letter(long epoch, long number, JsonNode body) implements Message {
    public Letter {
      requireNonNull(body);
    }
  }

  record Prepare(long epoch) implements Message {
    public Prepare {
      Epoch.requireNumber(epoch);
    }
  }

  /**
   * The sender grants no more locks until a new epoch is decided.
   *
   * @param quarantineMillis what is left of the last quarantine
   */
  record Promise(
      long epoch,
      Motion accepted,
      Member member,
      List<Offer> offers,
      List<LockName> held,
      long quarantineMillis)
      implements Message {
    public Promise {
      requireNonNull(accepted);
      requireNonNull(member);
      offers = List.copyOf(offers);
      held = List.copyOf(held);
      Epoch.requireQuarantine(quarantineMillis);
    }
  }

  /** A provider that a region has. */
  record Offer(ProviderName name, boolean spansClusters) {
    public Offer {
      requireNonNull(name);
    }
  }

  record Propose(Epoch epoch) implements Message {
    public Propose {
      requireNonNull(epoch);
    }
  }

  record Accepted(long epoch) implements Message {}

  /** The sender has promised this number, or a higher one, to another. */
  record Declined(long epoch, long promised) implements Message {
    public Declined {
      Epoch.requireNumber(promised);
    }
  }

  record Decided(Epoch epoch) implements Message {
    public Decided {
      requireNonNull(epoch);
    }
  }
}
