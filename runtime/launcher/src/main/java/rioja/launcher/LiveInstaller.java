package rioja.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.launcher.api.Flash;
import rioja.launcher.api.Installer;
import rioja.launcher.api.ReleaseManifest;
import rioja.launcher.slots.Mark;
import rioja.launcher.slots.Slot;
import rioja.launcher.slots.Slots;

/** Makes one change at a time to a running board, and commits it or takes it back. */
final class LiveInstaller implements Installer {
  private static final Logger LOG = LoggerFactory.getLogger(LiveInstaller.class);

  /** Every component would restart with these two, and the launcher itself holds their services. */
  private static final List<String> CONTAINER_PARTS =
      List.of("lib/org.apache.felix.scr.jar", "lib/org.apache.felix.configadmin.jar");

  private interface Work {
    void run() throws IOException, InterruptedException;
  }

  private interface Rejection {
    void record(String cause) throws IOException;
  }

  private final Path factory;
  private final BoardFile board;
  private final Slots slots;
  private final Container container;
  private final Bundles bundles;
  private final List<String> repairs;
  private final Optional<Runtimes> runtimes = Runtimes.ofBoard();
  private final AtomicBoolean busy = new AtomicBoolean(true);

  /**
   * Made at boot: a thread that a bundle's call created would keep that bundle's classes for ever.
   */
  private final ScheduledThreadPoolExecutor worker =
      new ScheduledThreadPoolExecutor(
          1,
          work -> {
            Thread thread = new Thread(work, "rioja-installer");
            thread.setDaemon(true);
            return thread;
          });

  private volatile Setup setup;
  private volatile FeatureChoice choice;
  private volatile Optional<Attempt> attempt;

  /** Starts the framework, with this service and no bundle. */
  LiveInstaller(Path factory, BoardFile board, Path release, List<String> found)
      throws BundleException {
    this.factory = factory;
    this.board = board;
    slots = new Slots(board.data(), Flash.DEVICE);
    repairs = new CopyOnWriteArrayList<>(found);
    choice =
        FeatureChoice.load(board.data(), repairs::add)
            .within(new Features(release).names(), repairs::add);
    repairs.forEach(repair -> LOG.warn("{}", repair));
    setup = setup(release, choice);
    attempt = slots.latest().map(Mark::attempt);
    worker.prestartCoreThread();
    container = new Container(setup);
    bundles = container.open();
    container.context().registerService(Installer.class, this, null);
  }

  Container container() {
    return container;
  }

  /** Starts the bundles. A release on trial is committed, or else the JVM ends. */
  void boot() throws BundleException, IOException, InterruptedException {
    Optional<Slot> slot = slots.at(setup.release().directory());
    Optional<Mark> mark = slot.flatMap(Slot::mark).filter(Mark::onTrial);
    if (mark.isEmpty()) {
      container.start(bundles);
    } else {
      Optional<Trial.Failure> failure =
          new Trial(container, bundles, mark.get().probation()).prove(setup);
      if (failure.isPresent()) {
        slot.orElseThrow().reject(failure.get().cause());
        haltFor(failure.get().cause());
      }
      slot.orElseThrow().commit();
      attempt = slots.latest().map(Mark::attempt);
    }
    try {
      if (slot.isPresent()) {
        slot.get().noteBooted();
      }
    } catch (IOException e) {
      LOG.warn("cannot note that the release has booted: {}", e.getMessage());
    }
    busy.set(false);
  }

  @Override
  public ReleaseManifest release() {
    return setup.release().manifest();
  }

  @Override
  public List<String> features() {
    return setup.featureNames();
  }

  @Override
  public List<Running> bundles() {
    List<Running> all = new ArrayList<>();
    bundles
        .residents()
        .forEach(
            (name, resident) ->
                all.add(
                    new Running(
                        name,
                        resident.bundle().getVersion().toString(),
                        resident.bundle().getState() == Bundle.ACTIVE,
                        resident.origin().digest(name))));
    return all;
  }

  @Override
  public Optional<Attempt> lastAttempt() {
    return attempt;
  }

  @Override
  public List<String> repairs() {
    return List.copyOf(repairs);
  }

  @Override
  public Path factory() {
    return factory;
  }

  @Override
  public List<Path> slots() {
    return slots.all().stream().map(Slot::directory).toList();
  }

  @Override
  public Path depot() {
    return board.data().resolve("depot");
  }

  @Override
  public Plan plan(Path release) {
    return plan(() -> setup(release, choice));
  }

  @Override
  public Plan planFeature(String name, boolean wanted) {
    return plan(() -> setup(name, wanted));
  }

  @Override
  public boolean install(Path release, String ticket, Probation probation) {
    return begin(
        ticket,
        () -> {
          Slot slot = slots.stage(release, setup.release().directory(), ticket, probation);
          try {
            Setup next = setup(slot.directory(), choice);
            if (!newJvm(next).isEmpty()) {
              unpackRuntime(slot);
              LOG.info("restarting, to try the release in {}", slot);
              System.exit(Boot.START_AGAIN);
            }
            change(next, probation, slot::commit, slot::reject);
          } catch (RuntimeException e) {
            slot.reject(Launcher.causes(e));
            throw e;
          }
        });
  }

  @Override
  public boolean setFeature(String name, boolean wanted, String ticket, Probation probation) {
    return begin(
        ticket,
        () ->
            change(
                setup(name, wanted),
                probation,
                () -> {
                  FeatureChoice next = choice.with(name, wanted);
                  next.save(board.data());
                  choice = next;
                },
                cause -> {}));
  }

  /** Before the restart, so that a lack of room costs none. */
  private void unpackRuntime(Slot slot) {
    try {
      if (runtimes.isPresent()) {
        runtimes.get().unpackFrom(slot.directory());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("its Java runtime cannot be unpacked", e);
    }
  }

  private void change(Setup next, Probation probation, Work commit, Rejection rejection)
      throws InterruptedException {
    Optional<Trial.Failure> failure = new Trial(container, bundles, probation).prove(next);
    try {
      if (failure.isEmpty()) {
        commit.run();
        setup = next;
        repairs.clear();
        end(Attempt.State.COMMITTED, "");
        return;
      }
      if (failure.get().inOldCode()) {
        // The slot stays on trial, so the next JVM tries it without having to stop anything.
        haltFor(failure.get().cause());
      }
      rejection.record(failure.get().cause());
    } catch (IOException e) {
      failure =
          failure.or(
              () -> Optional.of(new Trial.Failure("it cannot be committed: " + e.getMessage())));
    }
    rollBack(failure.orElseThrow(), probation);
  }

  private void rollBack(Trial.Failure failure, Probation probation) throws InterruptedException {
    LOG.warn("rolling back: {}", failure.cause());
    if (failure.stuck() || new Trial(container, bundles, probation).restore(setup).isPresent()) {
      haltFor(failure.cause());
    }
    end(Attempt.State.ROLLED_BACK, failure.cause());
  }

  private boolean begin(String ticket, Work work) {
    if (!busy.compareAndSet(false, true)) {
      return false;
    }
    attempt = Optional.of(new Attempt(ticket, Attempt.State.TRIAL, ""));
    worker.execute(
        () -> {
          try {
            work.run();
          } catch (IOException | InterruptedException | RuntimeException e) {
            end(Attempt.State.ROLLED_BACK, Launcher.causes(e));
          }
        });
    return true;
  }

  private void end(Attempt.State state, String cause) {
    LOG.info("{}: running {} with {}", state, release().version(), features());
    attempt = attempt.map(last -> new Attempt(last.ticket(), state, cause));
    busy.set(false);
  }

  /** An orderly stop would wait for the very bundle that hangs. */
  private static void haltFor(String cause) {
    LOG.error("restarting: {}", cause);
    Runtime.getRuntime().halt(Boot.START_AGAIN);
  }

  private Plan plan(Supplier<Setup> target) {
    try {
      Setup next = target.get();
      return new Plan(new Difference(bundles.residents(), next).changes(), newJvm(next));
    } catch (BadFileException | IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private List<String> newJvm(Setup next) throws IOException {
    String launcher = "lib/rioja.launcher.jar";
    Stream<String> libraries =
        Stream.of(
                Headers.of(next.release().directory().resolve(launcher), "Class-Path").split(" +"))
            .map(jar -> "lib/" + jar);
    Stream<String> java = runtimes.map(Runtimes::archive).stream();
    return Stream.of(Stream.of(launcher), libraries, CONTAINER_PARTS.stream(), java)
        .flatMap(paths -> paths)
        .filter(
            path ->
                !Objects.equals(
                    release().files().get(path), next.release().manifest().files().get(path)))
        .toList();
  }

  private Setup setup(Path release, FeatureChoice features) {
    return board.under(release, features.applyTo(board.features()));
  }

  private Setup setup(String feature, boolean wanted) {
    if (!release().features().contains(feature)) {
      throw new IllegalArgumentException(
          "the features of this release are " + release().features());
    }
    Setup next = setup(setup.release().directory(), choice.with(feature, wanted));
    if (!wanted && next.featureNames().contains(feature)) {
      throw new IllegalArgumentException(
          feature + " is required by the board's other features, " + next.featureNames());
    }
    return next;
  }
}
