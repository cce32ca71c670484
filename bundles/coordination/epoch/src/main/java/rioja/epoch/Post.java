package rioja.epoch;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Member;
import rioja.epoch.Epoch.Participant;

/** Knows which regions are heard, and on which boards, and sends to them. */
final class Post {
  /** A region that was heard lately, with what its last pulse said. */
  record Contact(
      Participant participant,
      BoardAddress origin,
      long heardAt,
      List<RegionName> hears,
      boolean granting) {}

  private final Participant self;
  private final Voter voter;
  private final Surroundings surroundings;
  private final Tally tally;
  private final Map<RegionName, Contact> contacts = new HashMap<>();
  private final Map<RegionName, Integer> searches = new HashMap<>();
  private final Queue<Message> toSelf = new ArrayDeque<>();

  Post(Participant self, Voter voter, Surroundings surroundings, Tally tally) {
    this.self = self;
    this.voter = voter;
    this.surroundings = surroundings;
    this.tally = tally;
  }

  Participant self() {
    return self;
  }

  void note(Envelope envelope, long now) {
    Participant sender = envelope.sender();
    Contact last = contacts.get(sender.region());
    Contact next;
    if (envelope.message() instanceof Message.Pulse pulse) {
      next = new Contact(sender, envelope.origin(), now, pulse.hears(), pulse.granting());
    } else if (last != null && last.participant().equals(sender)) {
      next = new Contact(sender, envelope.origin(), now, last.hears(), last.granting());
    } else {
      next = new Contact(sender, envelope.origin(), now, List.of(), false);
    }
    contacts.put(sender.region(), next);
  }

  void forgetSilent(long now) {
    contacts.values().removeIf(contact -> now - contact.heardAt() > Timing.SILENCE);
  }

  void forgetAll() {
    contacts.clear();
  }

  Optional<Contact> contact(RegionName region) {
    return Optional.ofNullable(contacts.get(region));
  }

  Collection<Contact> contacts() {
    return contacts.values();
  }

  boolean hears(RegionName region) {
    return region.equals(self.region()) || contacts.containsKey(region);
  }

  boolean hearsMajority() {
    return voter.vote().accepted().carriedBy(this::hears);
  }

  /** A silent member is sought on each of its seats in turn. */
  void send(Member member, Message message) {
    if (hears(member.region())) {
      send(member.region(), message);
    } else if (!member.seats().isEmpty()) {
      int attempt = searches.merge(member.region(), 1, Integer::sum);
      send(member.seats().get(Math.floorMod(attempt, member.seats().size())), message);
    }
  }

  void send(RegionName region, Message message) {
    if (region.equals(self.region())) {
      toSelf.add(message);
    } else {
      contact(region).ifPresent(contact -> send(contact.origin(), message));
    }
  }

  Optional<Message> nextToSelf() {
    return Optional.ofNullable(toSelf.poll());
  }

  private void send(BoardAddress receiver, Message message) {
    List<BoardAddress> seats = surroundings.seats();
    if (!seats.isEmpty()) {
      if (!(message instanceof Message.Letter)) {
        tally.other();
      }
      surroundings.send(
          receiver, new Envelope(voter.vote().federation(), self, seats.get(0), message));
    }
  }
}
