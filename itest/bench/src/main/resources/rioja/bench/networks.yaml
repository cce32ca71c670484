# Four chassis in a ring, of which two share a region. Each has two switches and 16 endpoints.
format: 1
idSize: 16
linkMode: 2x 5 Gbaud
templates:
  pair:
    switches:
      sw0..1: {chip: CPS-1848, ports: 0..12}
    controllers:
      ctl0: 0x00
    endpoints:
      ep0..15: 0x10
    links:
      - [sw0:0..7, ep0..7]
      - [sw1:0..7, ep8..15]
      - [sw0:8..9, sw1:8..9]
      - [sw0:10, ctl0]
    bridges: [sw0:11..12, sw1:11..12]
chassis:
  c0..3: {template: pair, number: 1}
fibres:
  - [c0/sw0..1:11, c1/sw0..1:12]
  - [c1/sw0:11, c2/sw0:12]
  - [c2/sw0:11, c3/sw0:12]
  - [c3/sw0:11, c0/sw0:12]
regions:
  r0: {chassis: [c0, c1]}
  r1: {chassis: [c2]}
  r2: {chassis: [c3]}
