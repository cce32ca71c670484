format: 1
idSize: 16
linkMode: 2x 5 Gbaud
routing: on-demand
boards:
  processor:
    endpoints: {ep0: {id: 0, label: Prozessor für Radar}}
    connectors: {a: ep0}
templates:
  box:
    switches: {sw0: {chip: CPS-1848, ports: 0..5}}
    controllers: {ctl0: 0x00}
    slots: {s0..3: {board: processor, base: 0x10, step: 8}}
    links: [[sw0:0..3, s0..3/a], [sw0:4, ctl0]]
chassis:
  c0..1: {template: box, number: 1}
fibres: [[c0/sw0:5, c1/sw0:5]]
networks:
  declared: {members: [c1/s0, c1/s1], bandwidth: 1Gbps}
