# yaml-language-server: $schema=site.schema.json
#
# A chassis with all three kinds of switch in a loop, and 8-bit IDs.
#
#     ctl0 -- sw0 (CPS) ------- sw1 (RXS) -- ctl1
#              |    \           /    |
#            s0, s1  sw2 (standard)  s1, s2
#                     |     |
#                   fpga    s3
format: 1
idSize: 8 # all that Linux's stock Tsi721 driver offers
linkMode: 4x 5 Gbaud

boards:
  dsp:
    linkMode: 2x 5 Gbaud # for the links on this board
    switches:
      sw: {chip: CPS-1616, ports: 0..3}
    endpoints:
      ep0..1: {id: 0, label: Signal processor}
    links:
      - [sw:0..1, ep0..1]
    connectors:
      a: sw:2
      b: sw:3
  host:
    endpoints:
      ep0: {id: 0, label: Host behind a PCIe bridge}
    connectors:
      a: ep0 # it leaves connector "b" unwired

templates:
  mixed:
    switches:
      sw0: {chip: CPS-1432, ports: [0..3, 10..11]} # this chip has no ports 8 and 9
      sw1: {chip: RXS1632, ports: 0..5}
      sw2:
        chip: standard # any switch with the standard route registers
        ports: 0..7
        identity: 0x0578000D # optional: another device here is reported and kept out
        tableLimit: 0xFF # the highest ID that its table holds
    controllers:
      ctl0: 0x00
      ctl1: 0x01
    endpoints:
      # Its ID is wired in. Rioja sends it nothing, and routes to it while its link is up.
      fpga: {id: 0x08, fixed: true, label: "Digitiser (±2 V, 0.4 µs)"}
    slots:
      s0..1: {board: dsp, base: 0x10, step: 8}
      s2: {board: [dsp, host], base: 0x20} # either board may be fitted; they share the slot's IDs
      s3: {board: host, base: 0x28}
    links:
      # The loop.
      - [sw0:10, sw1:4]
      - [sw1:5, sw2:0, 4x 3.125 Gbaud]
      - [sw2:1, sw0:11, 4x 3.125 Gbaud]
      # Devices on the backplane.
      - [sw0:0, ctl0]
      - [sw1:0, ctl1]
      - [sw2:2, fpga, 1x 3.125 Gbaud]
      # Slots.
      - [sw0:1..2, s0..1/a]
      - [sw1:1, s1/b]
      - [sw1:2, s2/a]
      - [sw2:3, s3/a, 4x 3.125 Gbaud]
    # Someone else routes these, for multicast say. Rioja leaves their table entries alone.
    unmanaged: [0xE0..0xE7, 0xF0]

chassis:
  c0:
    template: mixed
    number: 1
    ids: 0x00..0x3F # its share of the one flat space; the template's IDs count from the first
