# yaml-language-server: $schema=site.schema.json
#
# A region of two dual-star chassis with 100 endpoints. Each central switch has a fibre to its
# counterpart, so the chassis stay joined after the loss of either fibre. To add a third, live:
#
#   rioja chassis add c2 --template dual-star --fibre c1/sw0:16,c2/sw0:15 --fibre c1/sw1:16,c2/sw1:15
format: 1
idSize: 16
linkMode: 2x 5 Gbaud # 18 ports at 2x fit the 48 lanes of a CPS-1848; at 4x only 12 would
routing: all-pairs # or on-demand: then only `rioja route add` joins nodes of different chassis

boards:
  quad:
    switches:
      sw: {chip: CPS-1848, ports: 0..7} # 6 and 7 are free
    endpoints:
      ep0..3: 0 # IDs 0 to 3, counted from the base of the slot
    links:
      - [sw:0..3, ep0..3]
    connectors:
      a: sw:4
      b: sw:5

templates:
  dual-star:
    switches:
      sw0..1: CPS-1848
    controllers:
      ctl0..1: 0x00
    slots:
      # A step of 8 leaves room for a larger board, with no renumbering.
      s0..11: {board: quad, base: 0x10, step: 8}
    links:
      - [sw0:0..11, s0..11/a]
      - [sw1:0..11, s0..11/b]
      - [sw0:12..13, sw1:12..13]
      - [sw0..1:14, ctl0..1]
    bridges: [sw0:15..17, sw1:15..17] # kept for fibres to other chassis, and never explored

chassis:
  c0: {template: dual-star, number: 1} # IDs 0x0100..0x01FF
  c1: {template: dual-star, number: 2} # IDs 0x0200..0x02FF

fibres:
  - [c0/sw0:15, c1/sw0:15] # the first plane
  - [c0/sw1:15, c1/sw1:15] # the second
