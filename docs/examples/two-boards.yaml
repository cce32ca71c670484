# yaml-language-server: $schema=site.schema.json
#
# One chassis to flash: two controllers with Tsi721 adapters, and no other machine.
# docs/flashing.md takes it from blank boards to a managed fabric.
format: 1
idSize: 8 # all that Linux's stock Tsi721 driver offers

management:
  addresses:
    c0/ctl0: 10.0.0.11/24
    c0/ctl1: 10.0.0.12/24
  etcd: [c0/ctl0]

boards:
  processor:
    endpoints:
      ep0: 0
    connectors:
      a: ep0

templates:
  small:
    switches:
      sw0: {chip: CPS-1848, ports: 0..5}
    controllers:
      ctl0: 0x01
      ctl1: 0x02
    slots:
      s0..3: {board: processor, base: 0x10, step: 8}
    links:
      - [sw0:0..3, s0..3/a]
      - [sw0:4, ctl0]
      - [sw0:5, ctl1]

chassis:
  c0: {template: small, number: 1, ids: 0x00..0x3F}
