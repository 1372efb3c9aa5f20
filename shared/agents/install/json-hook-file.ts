import { getNodeValue, type Node } from "jsonc-parser";
import type { AgentId } from "../../contract/agent.ts";
import { isHookLine } from "../hook-line-pattern.ts";
import { cannotRead, settingsTree } from "../settings-text.ts";
import type { HookFile } from "./connector.ts";
import { type HookLines, hookLines, type LineShell, targetOfLine } from "./hook-line.ts";
import { append, remove, replace, valueAt } from "./json-edit.ts";

export interface JsonHookLayout {
  agent: AgentId;
  /** Handlers stand in groups, `{ matcher, hooks: [...] }`. Otherwise they stand alone, in a file with a `version`. */
  grouped: boolean;
  /** Gatehouse's handler for each event, the tool event first. */
  handlers(lines: HookLines, shell: LineShell): Record<string, object>;
}

const SHELL: LineShell = process.platform === "win32" ? "powershell" : "posix";
const SHELL_ARGV = { posix: ["/bin/sh", "-c"], powershell: ["powershell.exe", "-NoProfile", "-Command"] };

function lineOf(handler: Node | undefined): unknown {
  return (valueAt(handler, "command") ?? valueAt(handler, "bash") ?? valueAt(handler, "powershell"))?.value;
}

/** Repeats a step until it has nothing to do. Each step reads the text anew, since an edit moves every offset. */
function settle(text: string, step: (text: string) => string | undefined): string {
  const next = step(text);
  return next === undefined ? text : settle(next, step);
}

/** The node itself, or the outermost list or object below the root that holds nothing else. */
function withEmptiedParents(node: Node): Node {
  const parent = node.parent?.type === "property" ? node.parent.parent : node.parent;
  const isGroupWithMatcher = node.type === "array" && parent?.parent?.type === "array";
  return parent?.parent && (parent.children?.length === 1 || isGroupWithMatcher) ? withEmptiedParents(parent) : node;
}

export function jsonHookFile({ agent, grouped, handlers }: JsonHookLayout): HookFile {
  /** A file that is back to exactly this text is one that `install` made. */
  const blank = grouped ? "{\n}\n" : '{\n  "version": 1\n}\n';

  function oursIn(event: Node | undefined): Node[] {
    const entries = event?.children ?? [];
    const all = grouped ? entries.flatMap((group) => valueAt(group, "hooks")?.children ?? []) : entries;
    return all.filter((handler) => isHookLine(lineOf(handler), agent));
  }

  function stepTowards(text: string, event: string, handler: object, file: string): string | undefined {
    const root = settingsTree(text, file);
    if (!root) return `${text}${text.trim() && !text.endsWith("\n") ? "\n" : ""}${blank}`;
    if (!grouped && !valueAt(root, "version")) return append(text, root, 1, "version");
    const hooks = valueAt(root, "hooks");
    if (!hooks) return append(text, root, {}, "hooks");
    if (hooks.type !== "object") throw cannotRead(file, '"hooks" is not an object');
    const list = valueAt(hooks, event);
    if (!list) return append(text, hooks, [], event);
    if (list.type !== "array") throw cannotRead(file, `"hooks.${event}" is not a list`);

    const [ours, duplicate] = oursIn(list);
    if (!ours) return append(text, list, grouped ? { hooks: [handler] } : handler);
    const matcher = grouped ? valueAt(ours.parent?.parent?.parent, "matcher")?.value : undefined;
    if (duplicate || matcher) return remove(text, withEmptiedParents(duplicate ?? ours));
    // In place, since Codex keys its trust in every hook by position.
    const sorted = (value: object): string => JSON.stringify(Object.entries(value).sort());
    return sorted(getNodeValue(ours)) === sorted(handler) ? undefined : replace(text, ours, handler);
  }

  function allOurs(text: string, file: string): Node[] {
    const events = valueAt(settingsTree(text, file), "hooks")?.children ?? [];
    return events.flatMap((event) => oursIn(event.children?.[1]));
  }

  return {
    add: (original, target, file) =>
      Object.entries(handlers(hookLines(agent, target, SHELL), SHELL)).reduce(
        (text, [event, handler]) => settle(text, (current) => stepTowards(current, event, handler, file)),
        original ?? blank,
      ),

    remove(original, file) {
      const text = settle(original, (current) => {
        const [ours] = allOurs(current, file);
        return ours && remove(current, withEmptiedParents(ours));
      });
      return text === blank && text !== original ? undefined : text;
    },

    find(text, file) {
      const [toolEvent = ""] = Object.keys(handlers({ gate: "", notify: "" }, SHELL));
      const line = lineOf(oursIn(valueAt(valueAt(settingsTree(text, file), "hooks"), toolEvent))[0]);
      if (typeof line !== "string") return undefined;
      return { target: targetOfLine(line, SHELL), argv: [...SHELL_ARGV[SHELL], line] };
    },
  };
}
