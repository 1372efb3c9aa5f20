import { readNamedPaths } from "../apply-row.ts";
import { C4 } from "../approvals.ts";
import type { Call } from "../call.ts";
import { runInline, runInput, runSourceFile } from "../code/run-code.ts";
import type { Language } from "../code/tokens.ts";
import { isProjectFile } from "../locations.ts";
import { OPAQUE } from "../opaque.ts";
import type { Family, Row } from "../row.ts";
import { isAmong } from "../table.ts";
import { after, type Argument, baseName, literal } from "../words.ts";
import { runDjango } from "./django.ts";

/** Runs the file that the first operand names, or else standard input. */
function runFileOrInput(call: Call, language: Language): void {
  const [file, ...words] = call.operands;
  if (!file) return runInput(call, language);
  runSourceFile(call, file, language, words);
  readNamedPaths(call, words);
}

/** The name of a module is that of its program only for Python's own tools: `python -m ls` is not `ls`. */
function runModule(call: Call, module: Argument, words: readonly Argument[]): void {
  if (module.unknown) return call.danger(OPAQUE["computed-program"], module);
  const path = module.text.replaceAll(".", "/");
  const own = [`${path}.py`, `${path}/__main__.py`].find((file) => call.exists(file));
  if (own) runSourceFile(call, literal(own, module), "python", words);
  call.subcommands.push(literal("-m"), module);
  call.continueAs(module.text, words);
  call.doubted ||= own?.includes("/") === false;
}

function python(call: Call): void {
  // Whatever follows -c or -m belongs to the code or the module.
  const option = call.options.find(({ name }) => name === "-c" || name === "-m");
  const [file, ...words] = call.operands;
  if (option?.value) {
    const rest = call.arguments.slice(
      call.arguments.indexOf(option.word) +
        (option.word.text.endsWith(option.name.slice(1)) && /^-\w{1,3}$/.test(option.word.text) ? 2 : 1),
    );
    if (option.name === "-m") return runModule(call, option.value, rest);
    runInline(call, option.value, "python");
    readNamedPaths(call, rest);
  } else if (file && baseName(file.text) === "manage.py") {
    runSourceFile(call, file, "python", words);
    return runDjango(call, file, words);
  } else {
    runFileOrInput(call, "python");
    const isSetup = file && baseName(file.text) === "setup.py" && isProjectFile(call, file);
    if (isSetup) call.continueAs("setup.py", words);
    if (isSetup) return;
  }
  if (call.options.slice(0, option && call.options.indexOf(option)).some(({ name }) => name === "-i")) {
    call.danger(OPAQUE.interactive, call.option("-i"));
  }
}

function node(call: Call): void {
  for (const file of call.values("-r --require --import")) {
    if (call.exists(file)) runSourceFile(call, file, "javascript");
  }
  const code = call.value("-e --eval") ?? (call.has("-p --print") ? call.operands[0] : undefined);
  const script = call.value("--run");
  if (script) return void call.continueAs("npm", [literal("run"), script]);
  if (code) return runInline(call, code, "javascript");
  if (call.has("-c --check")) return call.stand(C4.lint);
  if (call.has("-i --interactive")) return call.danger(OPAQUE.interactive, call.option("-i --interactive"));
  if (!call.has("--test")) return runFileOrInput(call, "javascript");
  for (const file of call.operands) runSourceFile(call, file, "javascript");
  call.stand(C4.test);
}

/** A lone substitution or `print if /x/`, with no flag or interpolation that evaluates code. */
function isPlainEdit({ text, unknown }: Argument): boolean {
  const statement =
    /\s*(?:(?:s|tr|y)([/|#!,])(?:\\.|(?!\1)[^\\])*\1(?:\\.|(?!\1)[^\\])*\1[gimsxdr]*|print(?: (?:if|unless) \/(?:\\.|[^\\/])*\/i?)?)\s*(?:;|$)/y;
  if (
    unknown ||
    text.length > 4096 ||
    /[$@]\{\s*[^\d\s]|\(\?\??\{|\(\*\{|[$@]\w+\[[^\]]*[(`]|[$@]\w+(?:->)?\{/.test(text)
  )
    return false;
  while (statement.lastIndex < text.trimEnd().length) if (!statement.test(text)) return false;
  return true;
}

/** Perl and Ruby share -e, -n, -p and -i. */
function perlOrRuby(language: Language): Row["analyse"] {
  return (call) => {
    const codes = call.values(language === "perl" ? "-e -E" : "-e");
    if (codes.length === 0 && language === "ruby" && call.has("-c")) return call.stand(C4.lint);
    if (codes.length === 0) runFileOrInput(call, language);
    for (const code of codes) runInline(call, code, language);
    const files = call.operands.slice(codes.length > 0 ? 0 : 1);
    if (call.has("-n -p -a -i")) for (const file of files) call.read(file);
    else if (codes.length > 0) readNamedPaths(call, files);
    if (call.has("-i")) for (const file of files) call.write(file);
    const loadsMore = call.has("-M -m -I -d -F -x") || call.unsure;
    if (language === "perl" && codes.length > 0 && codes.every(isPlainEdit) && !loadsMore) call.stand(C4.files);
  };
}

function php(call: Call): void {
  const code = call.value("-r");
  if (code) runInline(call, code, "php");
  else if (call.has("-l")) call.stand(C4.lint);
  else if (!call.has("-S -m -i --ini")) runFileOrInput(call, "php");
}

/** Languages whose code is not searched: only an open prompt or piped code is a finding. */
function otherInterpreter(call: Call): void {
  readNamedPaths(call, call.operands);
  if (call.arguments.length > 0) return;
  if (!call.invocation.stdin) call.danger(OPAQUE.interactive);
  else if (call.input() === "download") call.danger(OPAQUE["download-to-shell"]);
}

function osascript(call: Call): void {
  for (const script of call.values("-e")) {
    for (const match of script.text.matchAll(/do shell script "((?:\\.|[^"\\])*)"/g)) {
      const command = literal(after({ text: match[0] }, 17).text.slice(0, -1).replace(/\\(.)/g, "$1"), script);
      call.runShell(command, { source: "the AppleScript", origin: "script" });
    }
  }
}

const INTERPRETER: Row = { runsCode: true, optionsFirst: true };

export const INTERPRETERS: Family = {
  programs: {
    "python py pypy ipython": { ...INTERPRETER, help: "-V -h -VV", options: { value: "-c -m -W -X" }, analyse: python },
    "node nodejs tsx ts-node vite-node zx": {
      ...INTERPRETER,
      help: "-v -h",
      options: {
        value:
          "-e --eval -r --require --import --loader --run -C --conditions --input-type --test-reporter --test-name-pattern --tsconfig --project -P",
        flag: "-p",
        write: "--test-reporter-destination",
      },
      analyse(call) {
        if (call.program === "tsx" && isAmong(call.operands[0]?.text, "watch")) call.operands = call.operands.slice(1);
        node(call);
      },
    },
    perl: {
      ...INTERPRETER,
      help: "-v -V -h",
      options: { value: "-e -E -I", optional: "-i -M -m -F -x -d -C" },
      analyse: perlOrRuby("perl"),
    },
    ruby: {
      ...INTERPRETER,
      help: "-v -h",
      options: { value: "-e -I -r -E", optional: "-i -F -W -x", cwd: "-C" },
      analyse: perlOrRuby("ruby"),
    },
    php: { ...INTERPRETER, help: "-v -h", options: { value: "-r -d -c -S -t" }, analyse: php },
    "irb pry pdb code.interact": {
      runsCode: true,
      analyse: (call) => runFileOrInput(call, call.program === "irb" || call.program === "pry" ? "ruby" : "python"),
    },
    "lua luajit r rscript julia ghci iex erl jshell groovy tclsh expect pwsh powershell cmd nu": {
      runsCode: true,
      analyse: otherInterpreter,
    },
    osascript: { runsCode: true, options: { value: "-e -l" }, analyse: osascript },
  },
};
