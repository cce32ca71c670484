package rioja.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import rioja.coordination.provider.ProviderName;
import rioja.lab.hub.LabFiles;
import rioja.platform.Json;

/** The JVM in which the roots live and compete. */
public final class MutexProcess {
  static final String TRIAL = "trial.json";
  static final String OUTCOME = "outcome.json";

  private static final int WARM_UP_ROUNDS = 2;
  private static final int ROUNDS = 5;

  private record Race(
      Contest.Sprint token, Contest.Sprint etcdLock, long violations, long epochChanges) {}

  private final MutexTrial trial;
  private final Roots roots;
  private final Contest contest;
  private final Duration round;

  private MutexProcess(MutexTrial trial, Roots roots) {
    this.trial = trial;
    this.roots = roots;
    contest = new Contest(roots.all());
    round = Duration.ofMillis(trial.sprintMillis());
  }

  /** Takes the directory that holds the trial, and leaves the outcome there. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    // The libraries' threads would keep a failed run alive.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace(System.err);
              System.err.println(failure);
              Runtime.getRuntime().halt(1);
            });
    Path home = Path.of(arguments[0]);
    ObjectMapper json = Json.newMapper();
    MutexTrial trial = json.readValue(home.resolve(TRIAL).toFile(), MutexTrial.class);
    LabFiles pki = new LabFiles(home);
    pki.reset(List.of());
    try (Roots roots = new Roots(pki, trial.etcd())) {
      roots.federate(trial.seed());
      Files.write(
          home.resolve(OUTCOME), json.writeValueAsBytes(new MutexProcess(trial, roots).measure()));
    }
    System.exit(0);
  }

  private MutexTrial.Outcome measure() throws InterruptedException {
    List<MutexTrial.Point> points = new ArrayList<>();
    Map<String, Double> rates = new HashMap<>();
    Race race = race();
    long epochChanges = race.epochChanges();
    for (String provider : MutexTrial.PROVIDERS) {
      roots.use(new ProviderName(provider));
      long epoch = roots.epoch();
      rates.put(provider, provider.equals("token") ? race.token().perSecond() : rate());
      points.addAll(curve(provider));
      epochChanges += roots.epoch() - epoch;
    }
    return new MutexTrial.Outcome(
        points,
        rates,
        race.etcdLock().perSecond(),
        contest.violations() + race.violations(),
        epochChanges);
  }

  /** One round to warm the provider's code, and one that counts. */
  private double rate() throws InterruptedException {
    contest.sprint(round);
    return contest.sprint(round).perSecond();
  }

  /** The two take turns, so that a change in the machine's load meets both. */
  private Race race() throws InterruptedException {
    roots.use(new ProviderName("token"));
    long epoch = roots.epoch();
    List<EtcdLockClient> clients =
        Stream.generate(() -> new EtcdLockClient(trial.etcd())).limit(RootNetwork.ROOTS).toList();
    Contest rival = new Contest(clients);
    Contest.Sprint ours = new Contest.Sprint(0, 0);
    Contest.Sprint theirs = ours;
    for (int i = 0; i < WARM_UP_ROUNDS; i++) {
      contest.sprint(round);
      rival.sprint(round);
    }
    for (int i = 0; i < ROUNDS; i++) {
      ours = ours.plus(contest.sprint(round));
      theirs = theirs.plus(rival.sprint(round));
    }
    clients.forEach(EtcdLockClient::close);
    return new Race(ours, theirs, rival.violations(), roots.epoch() - epoch);
  }

  private List<MutexTrial.Point> curve(String provider) throws InterruptedException {
    LongSupplier messages = provider.equals("etcd") ? roots::etcdMessages : roots::messages;
    List<MutexTrial.Point> points = new ArrayList<>();
    for (int interval : trial.intervalsMillis()) {
      // Each provider meets the same pauses.
      Contest.Cost cost =
          contest.paced(
              Duration.ofMillis(interval), trial.entries(), trial.seed() + interval, messages);
      points.add(
          new MutexTrial.Point(
              provider,
              interval,
              cost.messagesPerEntry(),
              cost.responses().mean(),
              cost.responses().deviation()));
    }
    return points;
  }
}
