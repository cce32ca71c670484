# Slot 2 alone needs the RXS driver.
format: 1
idSize: 16
boards:
  processor:
    endpoints:
      ep0: 0
    connectors:
      a: ep0
  switched:
    switches:
      sw: {chip: RXS1632, ports: 0..1}
    endpoints:
      ep0: 0
    links:
      - [sw:0, ep0]
    connectors:
      a: sw:1
templates:
  box:
    switches:
      sw0..1: {chip: CPS-1848, ports: 0..4}
    controllers:
      ctl0..1: 0x00
    slots:
      s0..1: {board: processor, base: 0x10, step: 8}
      s2: {board: switched, base: 0x20}
    links:
      - [sw0..1:0, ctl0..1]
      - [sw0..1:1, s0..1/a]
      - [sw0:2, s2/a]
      - [sw0:3..4, sw1:3..4]
chassis:
  c0: {template: box, number: 1}
