import { C4 } from "../approvals.ts";
import type { Call } from "../call.ts";
import { runInput, runSourceFile } from "../code/run-code.ts";
import { isProjectFile } from "../locations.ts";
import { OPAQUE } from "../opaque.ts";
import type { Family, Row } from "../row.ts";
import { isSecretVariable, SECRET_RULES } from "../secret-variables.ts";
import { PRIVILEGE, PRIVILEGE_PROGRAMS } from "../wrappers.ts";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\\": "\\" };

function unescape(text: string): string {
  return text.replace(/\\(x[\da-f]{1,2}|0?[0-7]{1,3}|.)/gi, (whole, escape: string) => {
    if (/^[0-7]/.test(escape)) return String.fromCharCode(Number.parseInt(escape, 8));
    return escape.length > 1 ? String.fromCharCode(Number.parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? whole);
  });
}

function echo(call: Call): void {
  const start = call.arguments.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const words = start < 0 ? [] : call.arguments.slice(start);
  const text = `${unescape(words.map((word) => word.text).join(" "))}\n`;
  call.output = words.some((word) => call.isDownload(word)) ? "download" : { text };
}

function printf(call: Call): void {
  const [format, ...values] = call.operands;
  if (call.has("-v")) return call.stand(C4.shell);
  if (call.operands.some((word) => call.isDownload(word))) return void (call.output = "download");
  const template = unescape(format?.text ?? "");
  let text = "";
  let used = 0;
  do {
    text += template.replace(/%[-+ #\d.]{0,9}[a-z]/gi, () => unescape(values[used++]?.text ?? ""));
  } while (used > 0 && used < values.length && text.length < 100_000);
  call.output = { text };
}

function printVariables(call: Call): void {
  if (call.operands.length === 0) call.danger(SECRET_RULES.environment);
  for (const name of call.operands) {
    if (isSecretVariable(name.text)) call.danger(SECRET_RULES.variable, name);
    call.doubted ||= name.unknown !== undefined;
  }
}

function declare(call: Call): void {
  if (!call.has("-f -F") && (call.operands.length === 0 || call.has("-p"))) printVariables(call);
}

function source(call: Call): void {
  const [file, ...words] = call.arguments;
  if (!file) return;
  runSourceFile(call, file, "shell", words);
  if (/(?:^|\/)(?:bin|Scripts)\/activate$/.test(file.text) && isProjectFile(call, file)) call.stand(C4.shell);
}

/** A shell's `-c` text and heredoc are parts of their own, so only a script or an unseen input is left. */
function shell(call: Call): void {
  const [file, ...words] = call.operands.filter(({ text }) => !/^\+[a-zA-Z]+$/.test(text));
  if (call.has("-n") && !call.has("-i") && file === call.operands[0]) {
    if (file) call.read(file);
    call.stand(C4.lint);
  } else if (call.has("-c --command")) {
    if (file) call.runShell(file, { source: `the text given to ${call.program}`, positional: words });
  } else if (file && !call.has("-s")) {
    runSourceFile(call, file, "shell", words);
  } else {
    runInput(call, "shell");
  }
}

/** Only the wrapper is left when it names no command, or names it in a way that the shell layer does not follow. */
const PRIVILEGED: Row = { standing: PRIVILEGE, runsCode: true };

export const BUILTINS: Family = {
  rules: { ...SECRET_RULES, PRIVILEGE },
  programs: {
    ": true false cd pushd popd dirs test [ [[ (( let exit return break continue shift wait sleep unset read readarray mapfile getopts shopt setopt unsetopt umask ulimit jobs unalias deactivate exec trap times caller disown":
      C4.shell,
    "pwd type which whereis whence where help clear tput": C4.readOnly,
    "command builtin": { when: [{ option: "-v -V", standing: C4.readOnly }], runsCode: true },
    compgen: { options: { run: "-C" } },
    hash: { standing: C4.shell, when: [{ option: "-p", standing: OPAQUE.environment }] },
    alias: { when: [{ bare: true, standing: C4.readOnly }] },
    enable: { when: [{ option: "-f", standing: OPAQUE.environment }] },
    history: { standing: C4.shell, options: { write: "-w", append: "-a", read: "-r" } },
    "echo print": { standing: C4.readOnly, optionsFirst: true, analyse: echo },
    printf: { standing: C4.readOnly, optionsFirst: true, options: { value: "-v" }, analyse: printf },
    set: {
      standing: C4.shell,
      analyse: (call) => void (call.arguments.length === 0 && call.danger(SECRET_RULES.environment)),
    },
    "export declare typeset": { standing: C4.shell, analyse: declare },
    "local readonly": C4.shell,
    printenv: { standing: C4.readOnly, analyse: printVariables },
    env: {
      standing: C4.readOnly,
      runsCode: true,
      options: { value: "-u --unset -C --chdir", run: "-S --split-string" },
      analyse(call) {
        const prints = call.operands.every(({ text }) => text.includes("=")) && !call.has("-S --split-string");
        if (!prints) call.stand("undecided");
        else if (!call.has("-i --ignore-environment")) call.danger(SECRET_RULES.environment);
      },
    },
    "source .": { runsCode: true, optionsFirst: true, analyse: source },
    "sh bash zsh dash ash ksh mksh fish csh tcsh": {
      runsCode: true,
      optionsFirst: true,
      options: { value: "-o -O", read: "--rcfile --init-file" },
      analyse: shell,
    },
    "eval xargs parallel watch timeout nice nohup time npx bunx uvx": { runsCode: true },
    "tmux screen": {
      runsCode: true,
      when: [{ operand: "send-keys send stuff", standing: OPAQUE.interactive }],
      options: { value: "-s -t -n -S -L", cwd: "-c" },
      analyse(call) {
        const [first, ...rest] = call.operands;
        const starts = /^(?:new|new-session|new-window|neww|split-window|splitw|run-shell|run)$/.test(
          first?.text ?? "",
        );
        const words = call.program === "screen" ? call.operands : starts ? rest : [];
        if (words.length === 1 && words[0]) call.runShell(words[0], { source: call.program });
        else call.runWords(words, { source: call.program });
        if (call.arguments.length === 0 || (starts && rest.length === 0)) call.danger(OPAQUE.interactive);
      },
    },
    [PRIVILEGE_PROGRAMS]: PRIVILEGED,
  },
};
