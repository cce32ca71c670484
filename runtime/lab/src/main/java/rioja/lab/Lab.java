package rioja.lab;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import rioja.client.Context;
import rioja.client.Https;
import rioja.client.RiojaClient;
import rioja.fabric.DeviceName;
import rioja.fabric.LinkMode;
import rioja.grid.jobs.AgentInfo;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Child;
import rioja.lab.host.LabException;
import rioja.lab.hub.Door;
import rioja.lab.hub.HubProcess;
import rioja.lab.hub.LabFiles;
import rioja.lab.hub.Order;
import rioja.lab.hub.Order.Action;
import rioja.packaging.Archives;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.tls.Credentials;
import rioja.twin.Losses;
import rioja.twin.Stats;

/**
 * A running lab: the twin, an etcd for each region, and a real process for each controller and
 * worker. Threads may share it.
 *
 * <p>A <em>process</em> is a controller such as {@code c0/ctl0}, a worker such as {@code w0}, a
 * member such as {@code etcd0}, or {@code etcd} for all members. Those are the first region's;
 * {@code r1/etcd0} and {@code r1/etcd} name another's. A <em>place</em> is a chassis, a slot or a
 * device, and a <em>port</em> is written {@code c0/sw0:3}. Asking for what already holds does
 * nothing. Every failure is a {@link RefusedException} whose message is fit to show.
 */
public final class Lab implements AutoCloseable {
  private final LabFiles files;
  private final HubProcess hub;
  private final Door door;

  private interface FileWork<T> {
    T run(LabFiles files) throws IOException;
  }

  Lab(LabFiles files, HubProcess hub, Door door) {
    this.files = files;
    this.hub = hub;
    this.door = door;
  }

  /**
   * Starts a lab, and returns once every region has converged and every controller has its role. It
   * ends with this JVM, however that ends, unless it is {@linkplain #detach detached}.
   */
  public static Lab up(Path home, LabPlan plan) {
    return in(home, files -> Startup.run(files, plan, Release.locate()));
  }

  /** As on day one: the plan's hardware runs, but no site is applied. */
  public static Lab blank(Path home, LabPlan plan) {
    return in(home, files -> Startup.blank(files, plan, Release.locate()));
  }

  /** The lab that is up in a home. Closing the result ends that lab too. */
  public static Lab attach(Path home) {
    String none = "no lab is up in " + home + "; start one with 'rioja lab up'";
    return in(
        home,
        files -> {
          HubProcess hub = HubProcess.find(files).orElseThrow(() -> new LabException(none));
          return new Lab(files, hub, hub.awaitDoor());
        });
  }

  /** Ends the lab in a home, leaving its logs, and says whether there was one. */
  public static boolean down(Path home) {
    return in(
        home,
        files -> {
          Optional<HubProcess> hub = HubProcess.find(files);
          hub.ifPresent(HubProcess::stop);
          files.removeContext();
          return hub.isPresent();
        });
  }

  /** Lets the lab outlive this JVM. */
  public void detach() {
    hub.setFree();
  }

  @Override
  public void close() {
    hub.stop();
  }

  /** What {@code RIOJA_HOME} must be for the rioja command to reach this lab. */
  public Path home() {
    return files.home();
  }

  /** The names of its regions, in the site's order. */
  public List<String> regions() {
    return context().regions();
  }

  /** The addresses of every region's boards, and the root token. */
  public Context context() {
    return Context.load(Context.labFile(home()));
  }

  /** The addresses of one region's boards, and the root token. */
  public Context context(String region) {
    return context().only(region);
  }

  /** The first region. */
  public RiojaClient client() {
    return RiojaClient.of(context());
  }

  public RiojaClient client(String region) {
    return RiojaClient.of(context(), region);
  }

  /** Where its CA, its credentials and its boards' data are. */
  public LabFiles files() {
    return files;
  }

  /** The file from which a controller starts. */
  public Path boardFile(String controller) {
    return files.boardFile(new DeviceName(controller));
  }

  /** The directory whose files a worker's agents may use. */
  public Path agencyData(String worker) {
    return files.agencyData(new BoardName(worker));
  }

  /** Signs a copy of an agent with the lab's signer, and publishes it in every region. */
  public AgentInfo publish(Path agent) {
    Path signed =
        in(
            home(),
            own ->
                Archives.sign(
                    agent, Credentials.in(own.signer()).identity(), own.signedAgent(agent)));
    return regions().stream().map(region -> client(region).grid().publish(signed)).toList().get(0);
  }

  /** The twin's process, the etcd members, the controllers and the workers. */
  public List<ProcessStatus> processes() {
    return List.of(door.send(new Order.ListProcesses(), ProcessStatus[].class));
  }

  public ProcessStatus process(String name) {
    String first = regions().get(0);
    return processes().stream()
        .filter(process -> EtcdNames.in(first, process.name()).equals(EtcdNames.in(first, name)))
        .findAny()
        .orElseThrow(
            () ->
                new RefusedException(
                    RefusedException.Reason.NOT_FOUND, "the lab has no process '" + name + "'"));
  }

  /** What the first region's etcd holds under a prefix. */
  public List<EtcdKeys.Entry> keys(String prefix) {
    return keys(regions().get(0), prefix);
  }

  /** What a region's etcd holds under a prefix, asked of the first member that is within reach. */
  public List<EtcdKeys.Entry> keys(String region, String prefix) {
    if (!regions().contains(region)) {
      throw Context.unknownRegion(region, regions());
    }
    return processes().stream()
        .filter(each -> EtcdNames.isMember(each, region))
        .filter(member -> member.state() == Child.State.RUNNING && !member.isolated())
        .findFirst()
        .map(ProcessStatus::url)
        .map(
            url ->
                EtcdKeys.list(
                    URI.create(url), Https.toEtcd(Credentials.in(files.client())), prefix))
        .orElseThrow(() -> new LabException("no member of etcd is within reach"));
  }

  /** What the twin's switches really hold, as a JSON document. */
  public String dump() {
    return door.send(new Order.Dump(), String.class);
  }

  public Stats stats() {
    return door.send(new Order.Count(), Stats.class);
  }

  /** Ends a process with no warning. A controller's link stays up. */
  public void kill(String process) {
    make(new Order.Act(Action.KILL, process));
  }

  /** Starts a process from its own files, and returns once it serves requests. */
  public void start(String process) {
    make(new Order.Act(Action.START, process));
  }

  public void freeze(String process) {
    make(new Order.Act(Action.FREEZE, process));
  }

  public void thaw(String process) {
    make(new Order.Act(Action.THAW, process));
  }

  /**
   * Pulls a process's Ethernet cable; a controller keeps its RapidIO link. Or cuts a region off
   * from the others; its boards still reach each other and their etcd, and clients reach them.
   */
  public void isolate(String processOrRegion) {
    make(new Order.Act(Action.ISOLATE, processOrRegion));
  }

  public void rejoin(String processOrRegion) {
    make(new Order.Act(Action.REJOIN, processOrRegion));
  }

  /** Takes out everything in a place, and kills the controllers there. */
  public void pull(String place) {
    make(new Order.Pull(place));
  }

  /** Fits what is missing from a place, cold, and starts the controllers among it. */
  public void insert(String place) {
    make(new Order.Insert(place, null));
  }

  /** Fits an empty slot with one of the types of board that the site lists for it. */
  public void insert(String slot, String type) {
    make(new Order.Insert(slot, type));
  }

  /** Resets the chips in a place. No process is restarted. */
  public void reset(String place) {
    make(new Order.Reset(place));
  }

  public void cut(String port) {
    make(new Order.Cut(port));
  }

  public void mend(String port) {
    make(new Order.Mend(port));
  }

  /** Retrains the link at a port, which from now on comes up in this mode. */
  public void degrade(String port, LinkMode mode) {
    make(new Order.Retrain(port, mode));
  }

  /** Retrains the link at a port in the mode that the site gives it. */
  public void retrain(String port) {
    make(new Order.Retrain(port, null));
  }

  /** Puts a port's ackIDs out of step with its partner's. The link stays up. */
  public void skewAckIds(String port) {
    make(new Order.SkewAckIds(port));
  }

  /** Makes a device ignore requests. Its links stay up. */
  public void mute(String device) {
    make(new Order.Mute(device, true));
  }

  public void unmute(String device) {
    make(new Order.Mute(device, false));
  }

  /** Gives the next port-writes one fate. Late ones are held until {@link #calm}. */
  public void mishandlePortWrites(Losses.Fate fate, int count) {
    make(new Order.MishandlePortWrites(fate, count));
  }

  /** Loses a part of each of the next maintenance transactions. */
  public void lose(Losses.Loss loss, int count) {
    make(new Order.Lose(loss, count));
  }

  /** Mishandles no more packets, and delivers the port-writes that were held. */
  public void calm() {
    make(new Order.Calm());
  }

  private void make(Order.Change change) {
    door.send(change, Void.class);
  }

  private static <T> T in(Path home, FileWork<T> work) {
    try {
      return work.run(new LabFiles(home.toAbsolutePath()));
    } catch (IOException e) {
      throw new LabException("cannot keep a lab in " + home + ": " + e, e);
    }
  }
}
