import { isPayload, type Payload } from "../hook/payload.ts";
import { allowProblem, emptyLists, entriesOf, entryProblem, type ImportedLists, overlaps } from "./imported-lists.ts";

interface BashRule {
  written: string;
  /** The command without a closing wildcard. Empty for a rule that covers every command. */
  text: string;
  isPrefix: boolean;
}

function bashRules(permissions: Payload, key: string, lists: ImportedLists): BashRule[] {
  return entriesOf(permissions[key], `permissions.${key}`, lists).flatMap((written) => {
    const match = /^Bash(?:\((.*)\))?$/s.exec(written);
    const pattern = (match?.[1] ?? "*").trim();
    if (!match || pattern === "") {
      lists.skipped.push({ entry: written, why: "it is not a command rule: paths, hosts and tools go in policy.yaml" });
      return [];
    }
    return { written, text: pattern.replace(/[: ]?\*$/, "").trim(), isPrefix: pattern.endsWith("*") };
  });
}

const startOf = ({ text }: BashRule): string => text.split("*")[0]?.trim() ?? "";

/** In Claude Code a deny or ask rule beats every allow rule, so an allow is carried over only if that stays true. */
export function importClaudeCode({ permissions }: Payload): ImportedLists | undefined {
  if (!isPayload(permissions)) return undefined;
  const lists = emptyLists();
  const skip = ({ written }: BashRule, why: string): number => lists.skipped.push({ entry: written, why });

  const lost = bashRules(permissions, "ask", lists);
  for (const rule of lost) skip(rule, "the lists have no ask: write it as a rule in policy.yaml");
  const carried: BashRule[] = [];
  for (const rule of bashRules(permissions, "deny", lists)) {
    const entry = rule.text || "*";
    const why = rule.text.includes("*")
      ? "a wildcard inside a command needs a rule in policy.yaml"
      : entryProblem(entry);
    (why ? lost : carried).push(rule);
    if (why) skip(rule, why);
    else lists.denied.push(entry);
    if (!why && /[^: (]\*\)$/.test(rule.written)) {
      lists.notes.push(`${rule.written} now covers only the whole word.`);
      lost.push(rule);
    }
  }

  for (const rule of bashRules(permissions, "allow", lists)) {
    const entry = rule.text || "*";
    const stricter =
      carried.find((deny) => deny.text === "" || `${rule.text} `.startsWith(`${deny.text} `)) ??
      lost.find((other) => (rule.isPrefix ? overlaps(entry, startOf(other)) : entry.startsWith(startOf(other))));
    const problem = rule.text === "" ? undefined : allowProblem(entry);
    const why = problem ?? (stricter && `here it would override ${stricter.written}`);
    if (why) skip(rule, why);
    else (rule.isPrefix ? lists.allowed : lists.exact).push(entry);
  }
  return lists;
}
