policy:
  version: 1
  paths: [{ id: vault, glob: "secrets/**", access: [read, write], effect: ask }]
  commands: [{ id: no-prod, pattern: "kubectl * --context prod **", effect: deny, reason: "Production is frozen." }]
  hosts: [{ id: dev, host: "localhost:4000", effect: allow }]
  tools: [{ id: docs, name: "mcp__docs__*", effect: allow }]
