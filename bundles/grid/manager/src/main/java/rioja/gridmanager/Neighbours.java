package rioja.gridmanager;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Write;
import rioja.coordination.federation.FederationId;
import rioja.grid.agent.Workload;
import rioja.grid.core.Cargo;
import rioja.grid.core.Departure;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.core.Post;
import rioja.grid.core.Progress;
import rioja.grid.core.Saved;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.Migration;

/**
 * Follows the shares that other regions have of this one's jobs. Their parts are fetched from the
 * front as they are done, and only what is stored here counts.
 */
final class Neighbours {
  private static final Duration DEADLINE = Duration.ofSeconds(5);
  private static final long OFFER_MILLIS = 2000;
  private static final long POLL_MILLIS = 250;

  /** A share that gets no further for so long is taken back. */
  private static final long PATIENCE_MILLIS = 15_000;

  private record Heard(Treaty.Offer offer, long askedAtMillis) {}

  private record Asking(CompletableFuture<Treaty.Offer> offer, long askedAtMillis) {}

  /** One share, while this manager follows it. */
  private static final class Watch {
    @Nullable CompletableFuture<Treaty.Report> report;
    long askedFrom;
    long pollAtMillis = Long.MIN_VALUE;
    long progressMillis;
    long takenUpMillis = Long.MAX_VALUE;
    long done;
    boolean sendCode;
  }

  private final Ledger ledger;
  private final Surroundings surroundings;
  private final RegionName self;
  private final Catalogue catalogue;
  private final Map<RegionName, Heard> heard = new HashMap<>();
  private final Map<RegionName, Asking> asking = new HashMap<>();
  private final Map<Post.Share, Watch> watches = new HashMap<>();
  private final Map<JobId, Set<RegionName>> failed = new HashMap<>();
  private final Map<Post.Share, Treaty.Commission> farewells = new HashMap<>();

  Neighbours(Ledger ledger, Surroundings surroundings, RegionName self, Catalogue catalogue) {
    this.ledger = ledger;
    this.surroundings = surroundings;
    this.self = self;
    this.catalogue = catalogue;
  }

  /** Each total, less the shares that it cannot show yet. */
  Map<RegionName, Treaty.Offer> offers(Scene scene) {
    Map<RegionName, Treaty.Offer> offers = new HashMap<>();
    heard.forEach((region, last) -> offers.put(region, last.offer()));
    for (Job job : scene.jobs()) {
      scene.parts(job).stream()
          .flatMap(part -> part.share().stream())
          .filter(share -> !isShown(share))
          .forEach(
              share ->
                  offers.computeIfPresent(
                      share.region(), (same, offer) -> offer.minus(share.power())));
    }
    return offers;
  }

  boolean hasFailed(Job job, RegionName region) {
    return failed.getOrDefault(job.id(), Set.of()).contains(region);
  }

  long doneAbroad(Part part) {
    return part.share()
        .map(watches::get)
        .map(watch -> Math.min(watch.done, part.progress().left()))
        .orElse(0L);
  }

  void pass(Scene scene) {
    Set<Post.Share> live = new HashSet<>();
    surroundings.federation().ifPresent(this::askForOffers);
    failed.keySet().removeIf(id -> scene.job(id).isEmpty());
    for (Job job : scene.jobs()) {
      for (Part part : scene.parts(job)) {
        part.share().filter(live::add).ifPresent(share -> follow(job, part, share, scene));
      }
    }
    watches.keySet().retainAll(live);
    List.copyOf(farewells.keySet()).stream()
        .filter(share -> !live.contains(share))
        .forEach(this::dismiss);
  }

  private boolean isShown(Post.Share share) {
    Watch watch = watches.get(share);
    Heard last = heard.get(share.region());
    return watch != null && last != null && last.askedAtMillis() > watch.takenUpMillis;
  }

  private void askForOffers(FederationId federation) {
    long now = surroundings.nowMillis();
    List<RegionName> regions = surroundings.neighbours();
    heard.keySet().retainAll(regions);
    asking.keySet().retainAll(regions);
    for (RegionName region : regions) {
      Asking last = asking.get(region);
      if (last != null && last.offer().isDone()) {
        heard.compute(
            region,
            (same, old) ->
                last.offer().isCompletedExceptionally()
                    ? null
                    : new Heard(last.offer().join(), last.askedAtMillis()));
      }
      if (last == null || (last.offer().isDone() && now - last.askedAtMillis() >= OFFER_MILLIS)) {
        asking.put(
            region,
            new Asking(
                surroundings.call(region, Treaty.OFFER, new Treaty.Greeting(federation), DEADLINE),
                now));
      }
    }
  }

  private void follow(Job job, Part part, Post.Share share, Scene scene) {
    long now = surroundings.nowMillis();
    Watch watch = watches.computeIfAbsent(share, any -> new Watch());
    watch.progressMillis = watch.pollAtMillis == Long.MIN_VALUE ? now : watch.progressMillis;
    CompletableFuture<Treaty.Report> report = watch.report;
    if (report != null && report.isDone()) {
      watch.report = null;
      if (!report.isCompletedExceptionally() && watch.askedFrom == part.progress().from()) {
        heed(report.join(), job, part, watch, scene);
      }
    } else if (now - watch.progressMillis > PATIENCE_MILLIS) {
      takeBack(job, part, scene);
    } else if (report == null && now >= watch.pollAtMillis) {
      watch.pollAtMillis = now + POLL_MILLIS;
      surroundings.federation().ifPresent(federation -> poll(federation, job, part, share, watch));
    }
  }

  private void poll(FederationId federation, Job job, Part part, Post.Share share, Watch watch) {
    Progress progress = part.progress();
    Job.Origin origin = new Job.Origin(self, share.name());
    String jar =
        watch.sendCode
            ? catalogue
                .code(job.agent())
                .flatMap(code -> code.jar().load(ledger.store()))
                .map(Base64.getEncoder()::encodeToString)
                .orElse(null)
            : null;
    LongFunction<Workload> from =
        first -> new Workload(first, progress.end(), job.workload().grain());
    farewells.put(
        share,
        new Treaty.Commission(
            federation,
            origin,
            job.owner(),
            job.agent(),
            job.request(),
            from.apply(progress.end()),
            null));
    watch.askedFrom = progress.from();
    watch.report =
        surroundings.call(
            share.region(),
            Treaty.SHARE,
            new Treaty.Commission(
                federation,
                origin,
                job.owner(),
                job.agent(),
                job.request(),
                from.apply(progress.from()),
                jar),
            DEADLINE);
  }

  private void heed(Treaty.Report report, Job job, Part part, Watch watch, Scene scene) {
    long now = surroundings.nowMillis();
    Treaty.Piece first = report.first();
    Post post = requireNonNull(part.post());
    watch.sendCode = report.lacksCode();
    watch.progressMillis = report.done() > watch.done || first != null ? now : watch.progressMillis;
    watch.done = report.done();
    if (report.error() != null) {
      takeBack(job, part, scene);
    } else if (first != null) {
      fetch(first, part, scene);
      watch.done -= first.end() - part.progress().from();
      watch.pollAtMillis = now;
    } else if (report.done() > 0 && !post.delivered()) {
      watch.takenUpMillis = now;
      ledger.commit(
          List.of(scene.stored().unchanged(part.key())),
          List.of(ledger.put(part.with(new Post(null, post.share(), true, 0, 0)))));
    }
  }

  private void fetch(Treaty.Piece piece, Part part, Scene scene) {
    Progress progress = part.progress();
    if (piece.end() > progress.from() && piece.end() <= progress.end()) {
      Cargo cargo =
          ledger.stage(
              Keys.checkpointChunks(part.job()), Base64.getDecoder().decode(piece.checkpoint()));
      List<Write> writes = new ArrayList<>();
      writes.add(
          ledger.put(
              part.with(
                  new Progress(
                      progress.from(),
                      piece.end(),
                      piece.end(),
                      new Saved(piece.version(), cargo)))));
      if (piece.end() < progress.end()) {
        writes.add(ledger.put(part.with(Progress.fresh(piece.end(), progress.end()))));
      }
      ledger.commit(
          Stream.concat(Stream.of(scene.stored().unchanged(part.key())), cargo.present().stream())
              .toList(),
          writes);
    }
  }

  /** If the agent is at fault, it fails here too, and says why. */
  private void takeBack(Job job, Part part, Scene scene) {
    RegionName region = part.share().orElseThrow().region();
    failed.computeIfAbsent(job.id(), any -> new HashSet<>()).add(region);
    if (ledger.revoke(scene, part, Departure.of(region.text(), Migration.Reason.FAILED))) {
      surroundings.record(
          "part-lost",
          region.text(),
          "a share of job %s comes back to this region".formatted(job.id()));
    }
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // If it is lost, the share is dropped a little later.
  private void dismiss(Post.Share share) {
    surroundings.call(
        share.region(), Treaty.SHARE, requireNonNull(farewells.remove(share)), DEADLINE);
  }
}
