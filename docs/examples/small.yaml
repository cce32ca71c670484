# yaml-language-server: $schema=site.schema.json
#
# A small chassis: one switch, two controllers and four slots, each for a board with one processor.
# docs/site-files.md explains every key.
format: 1
idSize: 16 # the high byte of each ID is the number of its chassis
linkMode: 4x 5 Gbaud # what every link should train to, unless it says otherwise

boards:
  processor:
    endpoints:
      ep0: 0 # its ID, counted from the base of its slot
    connectors:
      a: ep0 # the board's connector "a" leads straight to the processor

templates:
  small:
    switches:
      sw0: {chip: CPS-1848, ports: 0..7} # Rioja touches no other ports
    controllers:
      ctl0: 0x00
      ctl1: 0x01
    slots:
      # s0..3 is a run: s0, s1, s2 and s3. Their bases are 0x10, 0x18, 0x20 and 0x28.
      s0..3: {board: processor, base: 0x10, step: 8}
    links:
      - [sw0:0..3, s0..3/a] # port 0 to connector "a" of s0, port 1 to that of s1, and so on
      - [sw0:4, ctl0]
      - [sw0:5, ctl1]

chassis:
  c0: {template: small, number: 1} # so c0/s1/ep0 has the ID 0x0118
