package rioja.http;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.Backup;
import rioja.cluster.records.Backup.SavedRevision;
import rioja.cluster.records.Revision;
import rioja.cluster.records.SiteRegistry;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.Discovery;
import rioja.fabric.nms.Impact;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.fabric.site.SiteReader;
import rioja.http.documents.Backups;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.http.documents.Silence;
import rioja.http.documents.SiteChange;
import rioja.platform.RefusedException;

/** Reads and changes the site. Apply, rollback and restore all pass the same checks. */
final class SiteResource {
  private static final long HIGHEST_REVISION = Integer.MAX_VALUE;
  private static final Duration PREVIEW = Waits.USUAL.plusSeconds(5);
  private static final Pattern FILE_NAME = Pattern.compile("\\P{Cc}{1,255}");

  private record Proposal(String text, Site site) {}

  private final Services services;
  private final Relay relay;

  SiteResource(Services services, Relay relay) {
    this.services = services;
    this.relay = relay;
  }

  static String file(Call call) {
    String file = call.text("file").orElse("site.yaml");
    if (!FILE_NAME.matcher(file).matches()) {
      throw Problem.Kind.BAD_INPUT.because("file must be 1 to 255 printable characters");
    }
    return file;
  }

  SavedRevision current() {
    Revision revision = services.site().revision();
    return new SavedRevision(revision, services.registry().text(revision.number()));
  }

  SavedRevision revision(Call call) {
    long number = call.number("revision", 1, HIGHEST_REVISION).orElseThrow();
    SiteRegistry registry = services.registry();
    Revision revision =
        registry.history().stream()
            .filter(each -> each.number() == number)
            .findAny()
            .orElseThrow(
                () ->
                    Problem.Kind.NOT_FOUND.because(
                        "revision " + number + " is not kept; see 'rioja site history'"));
    return new SavedRevision(revision, registry.text(number));
  }

  SiteChange apply(Call call) throws IOException {
    return apply(options(call), file(call), call.body());
  }

  SiteChange rollback(Call call) {
    SavedRevision earlier = revision(call);
    return apply(options(call), earlier.revision().file(), earlier.text());
  }

  Discovery survey(Call call) {
    Set<PortRef> bridges =
        call.optional(
                "bridges",
                list ->
                    Stream.of(list.split(",", -1)).map(PortRef::parse).collect(Collectors.toSet()))
            .orElse(Set.of());
    return services.surveyor().survey(bridges);
  }

  Backup backup() {
    Backup stored = services.registry().backup();
    return stored.with(services.accounts().all(), new NetworkResource(services).commanded());
  }

  SiteChange restore(Call call) throws IOException {
    Backup backup = Backups.read("the body", call.body());
    SavedRevision last = backup.revisions().get(backup.revisions().size() - 1);
    Site site = services.reader().read(last.revision().file(), last.text());
    PortResource.requireWaysIn(site, backup.disabledPorts());
    return change(
        options(call),
        new Proposal(last.text(), site),
        base -> {
          Revision restored = services.registry().restore(backup, base);
          services.accounts().restore(backup.users());
          return restored;
        });
  }

  private SiteChange apply(ChangeOptions options, String file, String text) {
    Site site = services.reader().read(file, text);
    PortResource.requireWaysIn(site, services.registry().disabledPorts());
    return change(
        options, new Proposal(text, site), base -> services.registry().apply(file, text, base));
  }

  /** Stores against the revision that was judged, so no other change can slip in between. */
  private SiteChange change(
      ChangeOptions options, Proposal proposal, LongFunction<Revision> store) {
    Optional<AppliedSite> current = services.registry().current();
    long base = current.map(applied -> applied.revision().number()).orElse(0L);
    if (options.base() != null && options.base() != base) {
      throw Problem.Kind.CONFLICT.because(
          "revision %d is in force, not %d; see what changed with 'rioja site show'"
              .formatted(base, options.base()));
    }
    Optional<Site> before = current.map(AppliedSite::site);
    List<Impact> parts = new ArrayList<>(List.of(arrivals(before, proposal.site())));
    List<Silence> silent = new ArrayList<>();
    for (Relay.Outcome outcome : previews(before, proposal.text(), options)) {
      ChassisName chassis = outcome.chassis();
      Problem problem = outcome.answer().problem();
      if (problem == null) {
        parts.add(outcome.answer().as(Impact.class));
      } else {
        boolean untouched =
            before.flatMap(site -> site.find(chassis)).equals(proposal.site().find(chassis));
        tolerate(chassis, problem, untouched || options.dryRun() || options.disruptive());
        silent.add(new Silence(chassis, problem.detail(), false));
      }
    }
    Impact impact =
        new Impact(
            parts.stream().flatMap(part -> part.ids().stream()).toList(),
            parts.stream().flatMap(part -> part.routes().stream()).toList());
    if (options.dryRun()) {
      return new SiteChange(base, null, impact, silent);
    }
    if (!impact.disruptions().isEmpty() && !options.disruptive()) {
      throw new ProblemException(Problem.disruptive(impact));
    }
    return new SiteChange(base, store.apply(base), impact, silent);
  }

  /** Asks each chassis, but only as many at once as the heap has room for copies of the text. */
  private List<Relay.Outcome> previews(Optional<Site> current, String text, ChangeOptions options) {
    List<ChassisName> all = current.isPresent() ? services.members() : List.of();
    int atOnce = Math.max(1, SiteReader.MAX_BYTES / (text.length() + 1));
    List<Relay.Outcome> outcomes = new ArrayList<>();
    for (int first = 0; first < all.size(); first += atOnce) {
      outcomes.addAll(
          relay.askAll(
              all.subList(first, Math.min(all.size(), first + atOnce)),
              name -> Question.post(name, "/impact", text).with("disruptive", options.disruptive()),
              PREVIEW));
    }
    return outcomes;
  }

  /**
   * Goes on past a chassis that cannot judge a change, if that is allowed. It is also the way out
   * of a site that is so wrong that no board can lead.
   */
  private static void tolerate(ChassisName chassis, Problem problem, boolean allowed) {
    ProblemException refusal = new ProblemException(problem);
    boolean leaderless = refusal.reason() == RefusedException.Reason.NOT_PRIMARY;
    if (!leaderless && refusal.reason() != RefusedException.Reason.UNAVAILABLE) {
      throw refusal;
    }
    if (!allowed) {
      throw (leaderless ? Problem.Kind.NOT_PRIMARY : Problem.Kind.UNAVAILABLE)
          .because(
              "nobody can work out the effect on %s (%s); give --disruptive to go ahead"
                  .formatted(chassis, problem.detail()));
    }
  }

  /** No board is primary of a chassis that the site lacks, and no node has its ID from Rioja. */
  private static Impact arrivals(Optional<Site> current, Site proposed) {
    Stream<Device> devices =
        proposed.chassis().stream()
            .filter(chassis -> current.flatMap(site -> site.find(chassis.name())).isEmpty())
            .flatMap(Chassis::possibleDevices);
    return new Impact(
        Device.endpoints(devices)
            .map(node -> new Impact.IdChange(node.name(), null, node.id(), false))
            .distinct()
            .toList(),
        List.of());
  }

  private static ChangeOptions options(Call call) {
    return new ChangeOptions(
        call.number("base", 0, HIGHEST_REVISION).orElse(null),
        call.flag("dryRun"),
        call.flag("disruptive"));
  }
}
