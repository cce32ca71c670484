# Four chassis in a ring, of which two share a region. Each has two switches and six endpoints.
format: 1
idSize: 16
linkMode: 2x 5 Gbaud
templates:
  pair:
    switches:
      sw0..1: {chip: CPS-1848, ports: 0..7}
    controllers:
      ctl0..1: 0x00
    endpoints:
      ep0..5: 0x10
    links:
      - [sw0:0..2, ep0..2]
      - [sw1:0..2, ep3..5]
      - [sw0..1:3, ctl0..1]
      - [sw0:4..5, sw1:4..5]
    bridges: [sw0:6..7, sw1:6..7]
chassis:
  c0..3: {template: pair, number: 1}
fibres:
  - [c0/sw0..1:6, c1/sw0..1:7]
  - [c1/sw0:6, c2/sw0:7]
  - [c2/sw1:6, c3/sw1:7]
  - [c3/sw0:6, c0/sw0:7]
regions:
  r0: {chassis: [c0, c1]}
  r1: {chassis: [c2]}
  r2: {chassis: [c3]}
