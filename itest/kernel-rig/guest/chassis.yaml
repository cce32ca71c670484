# The kernel rig's chassis: three kinds of switch in a loop, with 8-bit IDs as on a Tsi721.
format: 1
idSize: 8

boards:
  processor:
    endpoints:
      ep0: 0
    connectors:
      a: ep0

templates:
  triangle:
    switches:
      sw0: {chip: CPS-1848, ports: 0..3}
      sw1: {chip: RXS1632, ports: 0..3}
      sw2: {chip: standard, ports: 0..3}
    controllers:
      ctl0: 0x01
    slots:
      s0..3: {board: processor, base: 0x10, step: 8}
    links:
      - [sw0:0, sw1:1]
      - [sw1:0, sw2:1]
      - [sw2:0, sw0:1]
      - [sw0:2, ctl0]
      - [sw0:3, s0/a]
      - [sw1:2..3, s1..2/a]
      - [sw2:2, s3/a]

chassis:
  c0: {template: triangle, number: 1, ids: 0x00..0x3F}
