# Two switches with two links between them. Each has a controller and two slots.
format: 1
idSize: 16
linkMode: 2x 5 Gbaud
boards:
  processor:
    endpoints:
      ep0: {id: 0, label: "Radar ±2 µs"}
    connectors:
      a: ep0
templates:
  pair:
    switches:
      sw0..1: {chip: CPS-1848, ports: 0..7}
    controllers:
      ctl0..1: 0x00
    slots:
      s0..2: {board: processor, base: 0x10, step: 8}
      s3: {board: processor, base: 0x28}
    links:
      - [sw0:0..1, s0..1/a]
      - [sw1:0, s2/a]
      - [sw1:1, s3/a]
      - [sw0..1:2, ctl0..1]
      - [sw0:4..5, sw1:4..5]
chassis:
  c0: {template: pair, number: 1}
