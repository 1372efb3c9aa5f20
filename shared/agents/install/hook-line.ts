import type { AgentId } from "../../contract/agent.ts";
import type { Launcher } from "../host.ts";

/** A day: a request waits by holding the hook open. Gemini CLI's limit overflows past 24 days. */
export const HOOK_TIMEOUT_SECONDS = 86_400;

/** Plain text, since Gemini CLI lets a call through when a failed hook's message is JSON. */
export const COULD_NOT_RUN =
  "Gatehouse could not run, so this call was blocked. This is a fault, not a denial: gatehouse doctor names the fix.";

export type LineShell = "posix" | "powershell";

/** What a hook starts. */
export interface HookTarget {
  launcher: Launcher;
  home: string;
}

export interface HookLines {
  /** For a tool call: blocks if Gatehouse cannot run. */
  gate: string;
  /** For a prompt or a session's end: says nothing and never fails. */
  notify: string;
}

export function hookArguments(agent: AgentId, home: string): string[] {
  return ["hook", agent, "--home", home, "--timeout", String(HOOK_TIMEOUT_SECONDS)];
}

/** NODE_OPTIONS is emptied, since a project can set it and so load its own code into the hook. */
export function hookVariables({ runAsNode }: Launcher): Record<string, string> {
  return { NODE_OPTIONS: "", ...(runAsNode && { ELECTRON_RUN_AS_NODE: "1" }) };
}

interface Quoting {
  quote(path: string): string;
  quoted: RegExp;
  unquote(word: string): string;
}

const QUOTING: Readonly<Record<LineShell, Quoting>> = {
  posix: {
    // The quotes close after each `$`, since agents expand `$NAME` in their settings before a shell sees it.
    quote: (path) => `'${path.replace(/['$]/g, (character) => (character === "'" ? "'\\''" : "$''"))}'`,
    quoted: /(?:'[^']*'|\\')+/g,
    unquote: (word) => word.replace(/'([^']*)'|\\(')/g, "$1$2"),
  },
  powershell: {
    // PowerShell takes typographic quotes for plain ones.
    quote: (path) => `'${path.replace(/['‘-‛]/g, "$&$&")}'`,
    quoted: /(?:'[^']*')+/g,
    unquote: (word) => word.slice(1, -1).replace(/(['‘-‛])\1/g, "$1"),
  },
};

export function hookLines(agent: AgentId, { launcher, home }: HookTarget, shell: LineShell): HookLines {
  const { quote } = QUOTING[shell];
  const command = [quote(launcher.runtime), quote(launcher.entry), ...hookArguments(agent, quote(home))].join(" ");
  const variables = Object.entries(hookVariables(launcher));
  if (shell === "posix") {
    const start = `${variables.map(([name, value]) => `${name}=${value} `).join("")}${command}`;
    // A second shell rather than braces, which fish lacks.
    return {
      gate: `${start} || /bin/sh -c "echo '${COULD_NOT_RUN}' >&2; exit 2"`,
      notify: `${start} >/dev/null || true`,
    };
  }
  const setUp = variables.map(([name, value]) => `$env:${name}=${value || "$null"}; `).join("");
  // The pipe makes PowerShell wait for a windowed program such as the desktop app.
  const start = `${setUp}try { & ${command} |`;
  return {
    gate: `${start} Write-Output; if ($LASTEXITCODE -eq 0) { exit 0 } } catch {}; [Console]::Error.WriteLine('${COULD_NOT_RUN}'); exit 2`,
    notify: `${start} Out-Null } catch {}; exit 0`,
  };
}

export function targetOfLine(line: string, shell: LineShell): HookTarget | undefined {
  const { quoted, unquote } = QUOTING[shell];
  const [runtime, entry, home] = (line.match(quoted) ?? []).map(unquote);
  if (!runtime || !entry || !home) return undefined;
  return { launcher: { runtime, entry, runAsNode: line.includes("ELECTRON_RUN_AS_NODE=1") }, home };
}
