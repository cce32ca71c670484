package rioja.system;

import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.Event;
import rioja.cluster.records.Journal;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.records.Revision;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.Tenure;
import rioja.fabric.DeviceId;
import rioja.fabric.Term;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.lab.twin.Blueprints;
import rioja.lab.twin.InProcessMport;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.Subscription;
import rioja.platform.tls.Credentials;
import rioja.site.SiteFiles;
import rioja.twin.Twin;

/** A lone controller's services in memory, on a twin, for tests of one component's thread. */
public final class FakeBoard implements Board, Journal {
  /** The site, whose one payload node has the ID 0x0110. */
  public static final String SITE =
      """
      format: 1
      idSize: 16
      boards:
        plain: {endpoints: {ep0: 0}, connectors: {a: ep0}}
      templates:
        box:
          switches: {sw0: {chip: CPS-1848, ports: 0..3}}
          controllers: {ctl0: 0x00}
          slots: {s0: {board: plain, base: 0x10}}
          links: [[sw0:0, ctl0], [sw0:1, s0/a]]
      chassis:
        c0: {template: box, number: 1}
      """;

  private record FirstTerm(Term term, Mport mport, boolean peerFenced) implements Tenure {
    @Override
    public void supersededBy(Term later) {}
  }

  private final Map<String, byte[]> files = new ConcurrentHashMap<>();
  private final Map<String, List<Alarm>> alarms = new ConcurrentHashMap<>();
  private final List<String> cleared = new CopyOnWriteArrayList<>();
  private volatile AppliedSite site;
  private final Twin twin;

  public FakeBoard() {
    this(SITE);
  }

  /** On the hardware of another site, which must have the controller c0/ctl0. */
  public FakeBoard(String text) {
    site = firstRevision(text);
    twin = new Twin(Blueprints.of(site.site()));
  }

  /** A service that has only these methods, each a function of its arguments. */
  public static <T> T stub(Class<T> type, Map<String, Function<Object[], Object>> methods) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) ->
                method.getName().equals("equals")
                    ? self == arguments[0]
                    : methods.get(method.getName()).apply(arguments)));
  }

  public Twin twin() {
    return twin;
  }

  public Mport mport() {
    return new InProcessMport(twin, name().text());
  }

  /** The first term, with the board's own port set up as the election would leave it. */
  public Tenure firstTerm() {
    Registers adapter = mport().local();
    adapter.write(Csr.BASE_ID, Csr.baseId(new DeviceId(0x0100)));
    SerialPort port = new SerialPort(adapter, RegisterMap.read(adapter), 0);
    port.setGate(PortGate.OPEN);
    adapter.write(
        port.map().generalControl(),
        GeneralControl.HOST | GeneralControl.MASTER_ENABLE | GeneralControl.DISCOVERED);
    return new FirstTerm(new Term(1), mport(), false);
  }

  public SiteRegistry registry() {
    return stub(
        SiteRegistry.class,
        Map.of("current", none -> Optional.of(site), "disabledPorts", none -> Set.of()));
  }

  /** Puts the first revision of another lineage in force. */
  public void replaceSite(String text) {
    site = firstRevision(text);
  }

  /** The kinds of the current alarms. */
  public List<String> raised() {
    return alarms.values().stream().flatMap(List::stream).map(Alarm::kind).toList();
  }

  /** The kinds of the alarms that have ever been cleared. */
  public List<String> cleared() {
    return cleared;
  }

  @Override
  public BoardName name() {
    return new BoardName("c0/ctl0");
  }

  @Override
  public Optional<Credentials> credentials() {
    return Optional.empty();
  }

  @Override
  public Optional<byte[]> load(String file) {
    return Optional.ofNullable(files.get(file));
  }

  @Override
  public void save(String file, byte[] content) {
    files.put(file, content);
  }

  @Override
  public void setAlarms(String source, Collection<Alarm> current) {
    alarms.getOrDefault(source, List.of()).stream()
        .filter(alarm -> !current.contains(alarm))
        .forEach(alarm -> cleared.add(alarm.kind()));
    alarms.put(source, List.copyOf(current));
  }

  @Override
  public void record(String kind, String subject, String message) {}

  @Override
  public void managerLeft() {}

  @Override
  public List<RaisedAlarm> alarms() {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Event> events(int limit) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Subscription follow(Consumer<Event> listener) {
    throw new UnsupportedOperationException();
  }

  private static AppliedSite firstRevision(String text) {
    return new AppliedSite(new Revision(1, "site", 0), new SiteFiles().read("site", text));
  }
}
