package rioja.lab.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The network between named stations. Whatever one station sends to another passes a relay here, so
 * that a station's cable can be pulled, or a region's uplink.
 */
public final class Ethernet implements AutoCloseable {
  private static final int LARGEST_DATAGRAM = 65_535;

  private final Set<String> isolated = new HashSet<>();
  private final Set<String> isolatedRegions = new HashSet<>();
  private final Map<String, String> regionsByStation = new HashMap<>();
  private final Sockets sockets = new Sockets();
  private final Map<String, String> stationsByHost = new ConcurrentHashMap<>();
  private boolean closed;

  /** A port on which a station listens. */
  public record Service(String station, String host, int port) {
    public Service(String station, int port) {
      this(station, Loopback.HOST, port);
    }
  }

  /** The ports to which each of two stations sends its datagrams for the other. */
  public record Crossing(int fromFirst, int fromSecond) {}

  /** Gives a station a loopback address of its own, by which the relays know its connections. */
  public synchronized String assignHost(String station) {
    String host = "127.0.1." + (stationsByHost.size() + 1);
    stationsByHost.put(host, station);
    return host;
  }

  /** Opens a TCP port through which the operator, who is never isolated, reaches a service. */
  public int expose(Service service) {
    return expose(service, sent -> Optional.empty());
  }

  /**
   * Opens a TCP port through which several stations reach a service.
   *
   * @param caller recognises the calling station by something that it sent
   */
  public int expose(Service service, Function<String, Optional<String>> caller) {
    return new TcpRelay(this, sockets, service, caller).start();
  }

  /** Opens a TCP port through which one station reaches a service. */
  public int connect(String station, Service service) {
    return expose(service, sent -> Optional.of(station));
  }

  /** Joins two UDP ports. Each station hears the other from the address to which it sends. */
  public Crossing cross(Service first, Service second) {
    try {
      DatagramSocket nearFirst = sockets.add(new DatagramSocket(Loopback.address(0)));
      DatagramSocket nearSecond = sockets.add(new DatagramSocket(Loopback.address(0)));
      Loopback.daemon("relay-udp", () -> forward(first, nearFirst, nearSecond, second)).start();
      Loopback.daemon("relay-udp", () -> forward(second, nearSecond, nearFirst, first)).start();
      return new Crossing(nearFirst.getLocalPort(), nearSecond.getLocalPort());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Drops a station's datagrams, stalls its connections and turns away new ones. */
  public synchronized void isolate(String station) {
    isolated.add(station);
  }

  /** Undoes {@link #isolate}. Stalled connections deliver what they held, as TCP would. */
  public synchronized void rejoin(String station) {
    isolated.remove(station);
    notifyAll();
  }

  public synchronized boolean isolated(String station) {
    return isolated.contains(station);
  }

  /** Puts a station behind a region's uplink. */
  public synchronized void place(String station, String region) {
    regionsByStation.put(station, region);
  }

  /** As {@link #isolate}, but only between a region's stations and those of other regions. */
  public synchronized void isolateRegion(String region) {
    isolatedRegions.add(region);
  }

  public synchronized void rejoinRegion(String region) {
    isolatedRegions.remove(region);
    notifyAll();
  }

  public synchronized boolean regionIsolated(String region) {
    return isolatedRegions.contains(region);
  }

  @Override
  public synchronized void close() {
    closed = true;
    sockets.close();
    notifyAll();
  }

  Optional<String> stationAt(InetAddress host) {
    return Optional.ofNullable(stationsByHost.get(host.getHostAddress()));
  }

  synchronized boolean joins(Collection<String> stations) {
    return Collections.disjoint(isolated, stations)
        && (isolatedRegions.isEmpty() || !needPulledUplink(stations));
  }

  synchronized void awaitJoined(Collection<String> stations) throws InterruptedException {
    while (!closed && !joins(stations)) {
      wait();
    }
  }

  private boolean needPulledUplink(Collection<String> stations) {
    List<String> regions =
        stations.stream().map(regionsByStation::get).filter(Objects::nonNull).distinct().toList();
    return regions.size() > 1 && !Collections.disjoint(isolatedRegions, regions);
  }

  private void forward(Service from, DatagramSocket in, DatagramSocket out, Service to) {
    byte[] buffer = new byte[LARGEST_DATAGRAM];
    try {
      while (true) {
        DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
        in.receive(packet);
        if (joins(List.of(from.station(), to.station()))) {
          packet.setSocketAddress(Loopback.address(to.port()));
          out.send(packet);
        }
      }
    } catch (IOException e) {
      if (!in.isClosed() && !out.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
