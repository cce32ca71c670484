package rioja.updater;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Nothing;
import rioja.cluster.peer.Peers;
import rioja.cluster.peer.Responder;
import rioja.cluster.store.Store;
import rioja.cluster.upgrade.BoardPlan;
import rioja.cluster.upgrade.Inventory;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.launcher.api.Installer;
import rioja.launcher.api.ReleaseManifest;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Answers other boards about this one's releases, and keeps its depot. */
@Component(
    immediate = true,
    service = {Workshop.class, Responder.class},
    configurationPid = "rioja.updater")
@Designate(ocd = Workshop.Config.class)
public final class Workshop implements Responder {
  @ObjectClassDefinition(name = "Rioja updater")
  @interface Config {
    @AttributeDefinition(description = "For how long a board on trial must stay healthy")
    long steadyMillis() default 2000;

    @AttributeDefinition(description = "Whether it replaces a board, even if etcd knows of none")
    boolean spare() default false;
  }

  static final Duration TRIAL = Duration.ofSeconds(60);

  private static final int PIECE_BYTES = 512 * 1024;
  private static final Duration PIECE_DEADLINE = Duration.ofSeconds(30);
  private static final long LOOK_MILLIS = 100;

  private final BoardName self;
  private final Installer installer;
  private final Peers peers;
  private final Roles roles;
  private final Ledger ledger;
  private final Depot depot;
  private final long steadyMillis;

  @Activate
  public Workshop(
      @Reference Board board,
      @Reference Installer installer,
      @Reference Store store,
      @Reference Peers peers,
      @Reference Roles roles,
      Config config) {
    self = board.name();
    this.installer = installer;
    this.peers = peers;
    this.roles = roles;
    steadyMillis = config.steadyMillis();
    ledger = new Ledger(store);
    depot =
        new Depot(
            installer.depot(),
            installer.factory(),
            installer.slots(),
            () ->
                board
                    .credentials()
                    .orElseThrow(
                        () ->
                            new RefusedException(
                                Reason.CONFLICT,
                                self + " has no credentials, so it can verify no release"))
                    .trust());
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    return List.of(
        new Handler<>(
            Calls.PREPARE,
            (caller, request) ->
                CompletableFuture.completedFuture(prepare(request.digest(), caller))),
        Handler.of(Calls.READ, this::read),
        Handler.of(Calls.LIST, nothing -> inventory()),
        Handler.of(Calls.FEATURE, this::setFeature),
        Handler.of(Calls.PROVE, this::prove));
  }

  static ReleaseId idOf(ReleaseManifest release) {
    return new ReleaseId(release.version(), release.id());
  }

  Depot depot() {
    return depot;
  }

  Installer.Probation probation(long limitMillis) {
    return new Installer.Probation(limitMillis, steadyMillis);
  }

  ReleaseId store(InputStream archive) {
    try {
      ReleaseId stored = idOf(depot.store(archive));
      prune();
      return stored;
    } catch (IOException e) {
      throw new RefusedException(Reason.BAD_INPUT, "the release is refused: " + e.getMessage());
    }
  }

  UpgradeStatus region() {
    return ledger.status(ledger.read());
  }

  /** A release that fits this board, fetched from another unless it is here. */
  Path obtain(String digest, BoardName source) {
    prepare(digest, source);
    return depot.recall(digest).orElseThrow();
  }

  private Calls.Prepared prepare(String digest, BoardName source) {
    try {
      Optional<Path> held = depot.find(ReleaseId.requireDigest(digest));
      Path release =
          held.isPresent()
              ? held.get()
              : depot.fetch(digest, path -> download(source, digest, path));
      if (held.isEmpty()) {
        prune();
      }
      ReleaseManifest running = installer.release();
      ReleaseManifest next = ReleaseManifest.of(release);
      Installer.Plan plan = installer.plan(release);
      List<BoardPlan.Change> changes =
          plan.changes().stream()
              .map(
                  each ->
                      new BoardPlan.Change(
                          each.bundle(),
                          BoardPlan.Action.valueOf(each.action().name()),
                          each.why()))
              .toList();
      return new Calls.Prepared(
          new BoardPlan(
              self, idOf(running), idOf(next), next.precedes(running), plan.newJvm(), changes),
          installer.features(),
          Formats.of(running),
          Formats.of(next));
    } catch (IOException | IllegalArgumentException e) {
      throw new RefusedException(Reason.CONFLICT, self + " refuses the release: " + e.getMessage());
    }
  }

  private void prune() throws IOException {
    Set<String> needed = new HashSet<>();
    ledger.rollout(ledger.read()).stream()
        .flatMap(rollout -> rollout.steps().stream())
        .forEach(step -> needed.addAll(List.of(step.from().digest(), step.to().digest())));
    depot.prune(needed);
  }

  private InputStream download(BoardName source, String digest, String path) {
    return new InputStream() {
      private InputStream piece = InputStream.nullInputStream();
      private long offset;

      @Override
      public int read() throws IOException {
        return filled().read();
      }

      @Override
      public int read(byte[] buffer, int from, int length) throws IOException {
        return filled().read(buffer, from, length);
      }

      private InputStream filled() throws IOException {
        if (piece.available() == 0) {
          byte[] next =
              Calls.result(
                      peers.call(
                          source,
                          Calls.READ,
                          new Calls.Piece(digest, path, offset),
                          PIECE_DEADLINE))
                  .content();
          offset += next.length;
          piece = new ByteArrayInputStream(next);
        }
        return piece;
      }
    };
  }

  private Calls.Bytes read(Calls.Piece piece) {
    try (InputStream content = Files.newInputStream(depot.file(piece.digest(), piece.path()))) {
      content.skipNBytes(piece.offset());
      return new Calls.Bytes(content.readNBytes(PIECE_BYTES));
    } catch (IOException e) {
      throw new RefusedException(
          Reason.NOT_FOUND, self + " does not hold that release; apply its archive");
    }
  }

  private Inventory.Board inventory() {
    return new Inventory.Board(
        self,
        idOf(installer.release()),
        installer.features(),
        installer.bundles().stream()
            .map(
                each ->
                    new Inventory.Bundle(each.name(), each.version(), each.active(), each.sha256()))
            .toList());
  }

  private Inventory.Board setFeature(Calls.FeatureWish wish) {
    requireHarmless(wish);
    String ticket = UUID.randomUUID().toString();
    if (!installer.setFeature(wish.feature(), wish.wanted(), ticket, probation(TRIAL.toMillis()))) {
      throw new RefusedException(Reason.UNAVAILABLE, "another change is under way on " + self);
    }
    Installer.Attempt attempt = installer.lastAttempt().orElseThrow();
    for (;
        attempt.ticket().equals(ticket) && attempt.state() == Installer.Attempt.State.TRIAL;
        attempt = installer.lastAttempt().orElseThrow()) {
      pause();
    }
    if (installer.features().contains(wish.feature()) != wish.wanted()) {
      throw new RefusedException(
          Reason.CONFLICT, self + " took the change back: " + attempt.cause());
    }
    return inventory();
  }

  private void requireHarmless(Calls.FeatureWish wish) {
    Installer.Plan plan;
    try {
      plan = installer.planFeature(wish.feature(), wish.wanted());
    } catch (IllegalArgumentException e) {
      throw new RefusedException(Reason.BAD_INPUT, self + ": " + e.getMessage());
    }
    if (roles.leading()
        && plan.changes().stream()
            .anyMatch(
                each ->
                    each.action() == Installer.Change.Action.REMOVE
                        && each.bundle().matches("rioja\\.(role|mport\\..*)"))) {
      throw new RefusedException(Reason.CONFLICT, self + " is primary; see 'rioja switchover'");
    }
  }

  private Nothing prove(Calls.Proof proof) {
    try {
      Optional<String> complaint = roles.managing(Duration.ofMillis(proof.limitMillis()));
      if (complaint.isPresent()) {
        roles.handOver();
        depot
            .find(proof.fallback().digest())
            .ifPresent(
                earlier ->
                    installer.install(
                        earlier, UUID.randomUUID().toString(), probation(TRIAL.toMillis())));
        throw new RefusedException(
            Reason.CONFLICT,
            self
                + " does not work as primary with the new release, and has handed back: "
                + complaint.get());
      }
      return new Nothing();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoAnswerException("the updater is stopping");
    }
  }

  private static void pause() {
    try {
      Thread.sleep(LOOK_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoAnswerException("the updater is stopping");
    }
  }
}
