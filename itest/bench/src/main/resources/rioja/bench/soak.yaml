# Three chassis in a row, of which two share a region. No one link's loss parts any two switches.
format: 1
idSize: 16
linkMode: 2x 5 Gbaud
boards:
  processor:
    endpoints: {ep0: 0}
    connectors: {a: ep0}
templates:
  pair:
    switches:
      sw0..1: {chip: CPS-1848, ports: 0..7}
    controllers:
      ctl0..1: 0x00
    slots:
      s0..5: {board: processor, base: 0x10, step: 8}
    links:
      - [sw0:0..2, s0..2/a]
      - [sw1:0..2, s3..5/a]
      - [sw0:3..4, sw1:3..4]
      - [sw0..1:5, ctl0..1]
    bridges: [sw0:6..7, sw1:6..7]
chassis:
  c0..2: {template: pair, number: 1}
fibres:
  - [c0/sw0..1:6, c1/sw0..1:7]
  - [c1/sw0..1:6, c2/sw0..1:7]
regions:
  r0: {chassis: [c0, c1]}
  r1: {chassis: [c2]}
