policy:
  version: 1
  commands:
    - { id: ours, pattern: "frobnicate **", effect: allow }
