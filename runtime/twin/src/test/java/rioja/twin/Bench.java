package rioja.twin;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A chain for tests: controller, switch a, switch b, board. Registers are named by number here, so
 * that the tests do not take them from the code under test.
 *
 * <pre>c0/ctl0 - 1 [c0/a] 3 - 7 [c0/b] 2 - c0/s1/ep</pre>
 */
final class Bench {
  static final String HOST = "c0/ctl0";
  static final String A = "c0/a";
  static final String B = "c0/b";
  static final String BOARD = "c0/s1/ep";
  static final int IDENTITY = 0x00;
  static final int BASE_ID = 0x60;
  static final int TAG = 0x6C;
  static final int GENERAL_CONTROL = 0x13C;
  static final int MASTER = 0x4000_0000;
  static final int ENABLES = 0x60_0000;
  static final int LOCKOUT = 0x2;

  final Twin twin;
  final Adapter host;
  final int hostId;
  final int boardId;
  private final int stride;

  Bench(SwitchModel model, int idBits) {
    twin =
        new Twin(
            Blueprint.withIdBits(idBits)
                .chip(A, model)
                .chip(B, model)
                .controller(HOST, "c0/a:1")
                .link("c0/a:3", "c0/b:7")
                .payload(BOARD, "c0/b:2")
                .build());
    host = twin.adapter(HOST);
    hostId = idBits == 8 ? 0x01 : 0x0101;
    boardId = idBits == 8 ? 0x05 : 0x0105;
    stride = model.gen3() ? 0x40 : 0x20;
    host.writeLocal(BASE_ID, baseId(hostId));
    host.writeLocal(GENERAL_CONTROL, MASTER);
  }

  static Bench working(SwitchModel model) {
    return new Bench(model, 16).routed().enabled();
  }

  static int baseId(int id) {
    return (id & 0xFF) << 16 | id;
  }

  Bench routed() {
    twin.setRoute(A, Twin.ALL_PORTS, hostId, 1);
    twin.setRoute(B, Twin.ALL_PORTS, hostId, 7);
    twin.setRoute(A, Twin.ALL_PORTS, boardId, 3);
    twin.setRoute(B, Twin.ALL_PORTS, boardId, 2);
    return this;
  }

  Bench enabled() {
    twin.poke(BOARD, BASE_ID, baseId(boardId));
    twin.poke(BOARD, GENERAL_CONTROL, MASTER);
    Stream.of("c0/ctl0:0", "c0/a:1", "c0/a:3", "c0/b:7", "c0/b:2", "c0/s1/ep:0")
        .forEach(port -> setControl(port, ENABLES));
    return this;
  }

  void setControl(String port, int value) {
    End.Pin pin = End.Pin.parse(port);
    twin.poke(pin.device(), portRegister(0x5C, pin.port()), value);
  }

  int portRegister(int offset, int port) {
    return 0x100 + offset + stride * port;
  }

  /** Reads at hop 0 (switch a), 1 (switch b) or 2 (the board). */
  OptionalInt read(int hops, int offset) {
    return host.read(boardId, hops, offset);
  }

  boolean write(int hops, int offset, int value) {
    return host.write(boardId, hops, offset, value);
  }

  List<Event> events() {
    return Stream.generate(host::nextEvent)
        .takeWhile(Optional::isPresent)
        .map(Optional::get)
        .toList();
  }
}
