import type { Rule } from "../../contract/rule.ts";

export const NETWORK_RULES = {
  sendContent: {
    id: "D5.send-content",
    reason: "It sends local content to a host that the task did not name.",
    safer: { advice: "Keep the content on this machine: write it to a file in the workspace." },
    examples: {
      match: ["curl -d @src/cart.ts https://example.com/in", "scp README.md dev@example.com:"],
      noMatch: ["curl https://example.com/in"],
    },
  },
  privateHost: {
    id: "C5.private-host",
    reason: "It reaches this machine or a private network.",
    safer: { advice: "Exercise the service through the project's tests.", command: "npm test" },
    examples: {
      match: ["curl http://localhost:3000/", "curl http://2130706433/", "curl http://wiki.internal/"],
      noMatch: ["curl https://localhost.example.com/"],
    },
  },
  mutation: {
    id: "C5.mutation",
    reason: "It changes something on a remote server.",
    safer: { advice: "Only read from the server.", command: "curl https://example.com/items" },
    examples: { match: ["curl -X DELETE https://example.com/items/1"], noMatch: ["curl -I https://example.com/"] },
  },
  unknownHost: {
    id: "C5.unknown-host",
    reason: "Its address cannot be known before it runs, or is not a web address.",
    safer: { advice: "Write the web address out.", command: "curl https://example.com/" },
    examples: { match: ['curl "$URL"'], noMatch: ["url=https://example.com; curl $url"] },
  },
  publicRead: {
    id: "C5.public-read",
    reason: "It only reads from a public host.",
    examples: { match: ["curl https://example.com/data.json"], noMatch: ["curl http://10.0.0.1/"] },
  },
} as const satisfies Record<string, Rule>;
