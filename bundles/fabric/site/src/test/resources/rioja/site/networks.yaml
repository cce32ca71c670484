format: 1
idSize: 16
boards:
  plain: {endpoints: {ep0: 0}, connectors: {a: ep0}}
templates:
  box:
    switches: {sw0: CPS-1848}
    controllers: {ctl0: 0x00}
    slots: {s0..2: {board: plain, base: 0x10, step: 8}}
    links: [[sw0:0, ctl0], [sw0:1..3, s0..2/a]]
chassis:
  c0..2: {template: box, number: 1}
fibres:
  - [c0..1/sw0:15, c1..2/sw0:16]
networks: # for the radar
  video:
    members:
      - c0/s0..1/ep0
      - 0x0220
    bandwidth: 2.5 Gbit/s
    priority: 80
    isolated: true
  control: {members: c1, bandwidth: 10Mbps}
