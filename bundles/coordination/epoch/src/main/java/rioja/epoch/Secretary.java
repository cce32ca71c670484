package rioja.epoch;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.records.Alarm;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Card;
import rioja.coordination.federation.Costs;
import rioja.coordination.federation.Federation;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.FederationState;
import rioja.coordination.federation.FederationState.MemberState;
import rioja.coordination.federation.FederationState.Standing;
import rioja.coordination.federation.Member;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.ProviderName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Checks operators' commands, as {@link Federation} describes them, and reports the state. */
public final class Secretary {
  private static final long INVITATION_MILLIS = 60_000;

  private record Invitation(FederationId host, long deadline) {}

  private final Voter voter;
  private final Post post;
  private final Proposer proposer;
  private final Warden warden;
  private final Surroundings surroundings;
  private final Tally tally;
  private @Nullable Invitation invitation;

  Secretary(
      Voter voter,
      Post post,
      Proposer proposer,
      Warden warden,
      Surroundings surroundings,
      Tally tally) {
    this.voter = voter;
    this.post = post;
    this.proposer = proposer;
    this.warden = warden;
    this.surroundings = surroundings;
    this.tally = tally;
  }

  public FederationState state() {
    Epoch epoch = voter.vote().epoch();
    return new FederationState(
        self(),
        epoch.number(),
        epoch.provider(),
        epoch.wantedProvider(),
        epoch.members().stream().map(this::stateOf).toList(),
        epoch.order(),
        epoch.costs(),
        warden.hindrance().orElse(null),
        tally.totals());
  }

  public FederationId federation() {
    return voter.vote().federation();
  }

  public List<Alarm> alarms() {
    Optional<RefusedException> refusal = warden.refusal();
    if (refusal.isPresent()) {
      return List.of(
          new Alarm("no-majority", self().text(), String.valueOf(refusal.get().getMessage())));
    }
    Epoch epoch = voter.vote().epoch();
    List<Alarm> alarms = new ArrayList<>();
    for (RegionName region : Epoch.names(epoch.members())) {
      if (!post.hears(region) && !epoch.order().contains(region)) {
        alarms.add(
            new Alarm(
                "region-silent", region.text(), "is not heard, and the locks go on without it"));
      }
    }
    if (!epoch.ring().isEmpty() && !epoch.wantedProvider().equals(epoch.provider())) {
      alarms.add(
          new Alarm(
              "provider-missing",
              epoch.wantedProvider().text(),
              "cannot serve every region; the provider in force is "
                  + Objects.toString(epoch.provider(), "none")));
    }
    return alarms;
  }

  /** Where a member was last heard, unless it is silent. */
  public Optional<BoardAddress> whereIs(RegionName region) {
    return post.contact(region).map(Post.Contact::origin);
  }

  public Card card() {
    if (surroundings.seats().isEmpty()) {
      throw conflict("no other region can call this board; it needs credentials and etcd");
    }
    return new Card(voter.vote().federation(), own());
  }

  public Card expect(Card host) {
    if (!host.federation().equals(voter.vote().federation())) {
      if (host.member().region().equals(self())) {
        throw conflict("both regions are named %s; rename one in its site file".formatted(self()));
      }
      requireFreeToLeave();
      Clashes.requireNone(own(), List.of(host.member()));
      invitation = new Invitation(host.federation(), surroundings.nowMillis() + INVITATION_MILLIS);
    }
    return card();
  }

  public CompletableFuture<Void> admit(Card newcomer) {
    Member member = newcomer.member();
    if (voter.vote().epoch().member(member.region()).isPresent()
        && !newcomer.federation().equals(voter.vote().federation())) {
      throw conflict(
          "the federation has a region named %s already; remove it first, or rename the new one"
              .formatted(member.region()));
    }
    // Before the ballot, whose first message makes the newcomer give up its own federation.
    Clashes.requireNone(
        member,
        voter.vote().epoch().members().stream()
            .map(each -> each.region().equals(self()) ? own() : each)
            .toList());
    invitation = null; // Two that join each other at once would each leave for an empty federation.
    return petition(
        new Amendment.Admit(
            new Member(member.region(), member.seats().subList(0, 1), member.chassis())));
  }

  public CompletableFuture<Void> remove(RegionName region) {
    List<RegionName> members = Epoch.names(voter.vote().epoch().members());
    if (!members.contains(region)) {
      throw new RefusedException(
          Reason.NOT_FOUND,
          "the federation has no region named %s; it has %s".formatted(region, members));
    }
    if (members.size() == 1) {
      throw conflict(region + " is the federation's only region");
    }
    return petition(new Amendment.Remove(region));
  }

  public void goAlone() {
    if (!voter.vote().isAlone()) {
      requireFreeToLeave();
      List<RegionName> members = Epoch.names(voter.vote().epoch().members());
      voter.goAlone();
      startAfresh();
      surroundings.record(
          "region-alone",
          "left the federation of %s by force, and goes on alone".formatted(members));
    }
  }

  public CompletableFuture<Void> use(ProviderName provider) {
    return petition(new Amendment.Use(provider));
  }

  public CompletableFuture<Void> setCosts(List<CostLink> links) {
    if (links.isEmpty() || links.size() > Costs.MOST_LINKS) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "the regions' graph has 1 to %d links, not %d".formatted(Costs.MOST_LINKS, links.size()));
    }
    if (links.stream()
        .flatMap(link -> Stream.of(link.a(), link.b()))
        .anyMatch(
            name ->
                name.length() > Costs.MOST_NAME_CHARS
                    || name.chars().anyMatch(Character::isISOControl))) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "a node's name is one line of at most " + Costs.MOST_NAME_CHARS + " characters");
    }
    // Building a ring is what checks the graph.
    surroundings
        .ringBuilder()
        .orElseThrow(
            () ->
                new RefusedException(
                    Reason.UNAVAILABLE, "this board's ring builder (rioja.ring) is not running"))
        .order(Epoch.names(voter.vote().epoch().members()), links);
    return petition(new Amendment.Price(List.copyOf(links)));
  }

  /** Whether a message is of this federation. The expected host's first ballot makes it so. */
  boolean lets(Envelope envelope) {
    if (invitation != null
        && invitation.host().equals(envelope.federation())
        && envelope.message() instanceof Message.Prepare
        && surroundings.nowMillis() < invitation.deadline()
        && freeToLeave()) {
      voter.enter(envelope.federation());
      startAfresh();
    }
    return envelope.federation().equals(voter.vote().federation());
  }

  private void startAfresh() {
    invitation = null;
    post.forgetAll();
    proposer.abandon();
    warden.resume();
  }

  private boolean freeToLeave() {
    return voter.vote().isAlone() || warden.refusal().isPresent();
  }

  private void requireFreeToLeave() {
    if (!freeToLeave()) {
      throw conflict(
          "%s is in a federation of %s, whose majority it has not lost; see 'rioja region remove'"
              .formatted(self(), Epoch.names(voter.vote().epoch().members())));
    }
  }

  private CompletableFuture<Void> petition(Amendment amendment) {
    return warden
        .refusal()
        .map(CompletableFuture::<Void>failedFuture)
        .orElseGet(() -> proposer.petition(amendment));
  }

  private MemberState stateOf(Member member) {
    RegionName region = member.region();
    boolean own = region.equals(self());
    Optional<Epoch.Participant> heard =
        own ? Optional.of(post.self()) : post.contact(region).map(Post.Contact::participant);
    Vote vote = voter.vote();
    Standing standing =
        heard
            .map(
                each ->
                    vote.isAlone() || vote.epoch().ring().contains(each)
                        ? Standing.ACTIVE
                        : Standing.JOINING)
            .orElse(Standing.SILENT);
    return new MemberState(
        region, own ? surroundings.seats() : member.seats(), standing, tally.lettersTo(region));
  }

  private Member own() {
    return new Member(self(), surroundings.seats(), surroundings.chassis());
  }

  private RegionName self() {
    return post.self().region();
  }

  private static RefusedException conflict(String why) {
    return new RefusedException(Reason.CONFLICT, why);
  }
}
