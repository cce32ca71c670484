# Every key of a 16-bit site.
format: 1
idSize: 16
linkMode: 2x 5 Gbaud
boards:
  pair:
    linkMode: 1x 2.5 Gbaud
    switches:
      sw: {chip: CPS-1616, ports: 0..3}
    endpoints:
      ep0..1: {id: 0, label: Processor}
    links:
      - [sw:0..1, ep0..1]
    connectors:
      a: sw:2
      b: sw:3
  solo:
    endpoints:
      ep0: {id: 0, identity: 0x80AB0038}
    connectors:
      a: ep0
templates:
  rack:
    switches:
      sw0: CPS-1848
      sw1: {chip: RXS1632, ports: [0..3, 8]}
      sw2: {chip: standard, ports: 4, identity: 0x0578000D, tableLimit: 0x3FF, registerMap: II}
    controllers:
      ctl0: 0x00
      ctl1: {id: 0x01, label: Spare}
    endpoints:
      fpga: {id: 0x08, fixed: true}
    slots:
      s0..1: {board: pair, base: 0x10, step: 8}
      s2: {board: [pair, solo], base: 0x20}
    links:
      - [sw0:0..2, s0..2/a]
      - [sw1:0..1, s0..1/b, any]
      - [sw0:10, sw1:2, 4x 6.25 Gbaud]
      - [sw1:3, sw2:0]
      - [sw0:14, ctl0]
      - [sw1:8, ctl1]
      - [sw2:1, fpga]
    bridges: [sw0:15..16]
    unmanaged: [0xE000..0xE001]
chassis:
  c0..1: {template: rack, number: 1}
  c2: {template: rack, number: 3, unmanaged: 0x03F0}
fibres:
  - [c0..1/sw0:15, c1..2/sw0:17]
regions:
  east: {chassis: [c0..1]}
  west: {chassis: c2}
