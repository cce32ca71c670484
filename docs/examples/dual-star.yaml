# yaml-language-server: $schema=site.schema.json
#
# A 12-slot dual star: 14 switches, 48 processors and two controllers. Every slot has a link to
# each of the two central switches, so the chassis outlives the loss of either.
format: 1
idSize: 16
linkMode: 2x 5 Gbaud # 18 ports at 2x fit the 48 lanes of a CPS-1848; at 4x only 12 would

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
  c0: {template: dual-star, number: 1}
