# Two chassis that share the space of 8-bit IDs.
format: 1
idSize: 8
templates:
  box:
    switches:
      sw0: {chip: CPS-1616, ports: 4}
    controllers:
      ctl0: 0
    endpoints:
      ep0..1: 4
    links:
      - [sw0:0, ctl0]
      - [sw0:1..2, ep0..1]
chassis:
  c0: {template: box, number: 1, ids: 0x00..0x0F}
  c1: {template: box, number: 2, ids: 0x40..0x4F, unmanaged: [0xE0]}
fibres:
  - [c0/sw0:3, c1/sw0:3]
