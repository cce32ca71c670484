# yaml-language-server: $schema=site.schema.json
#
# Three regions of one very small chassis each, in a ring of fibres. Each region has its own etcd,
# and two controllers, so that its CNMS can fail over.
format: 1
idSize: 16
linkMode: 4x 5 Gbaud

templates:
  tiny:
    switches:
      sw0: {chip: CPS-1848, ports: 0..5}
    controllers:
      ctl0..1: 0x00
    endpoints:
      ep0..1: 0x10
    links:
      - [sw0:0..1, ctl0..1]
      - [sw0:2..3, ep0..1]
    bridges: [sw0:4..5]

chassis:
  c0..2: {template: tiny, number: 1}

fibres: # between regions, so only logical networks cross them
  - [c0/sw0:4, c1/sw0:5]
  - [c1/sw0:4, c2/sw0:5]
  - [c2/sw0:4, c0/sw0:5]

regions:
  r0: {chassis: [c0]}
  r1: {chassis: [c1]}
  r2: {chassis: [c2]}
