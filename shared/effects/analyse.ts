import type { Part, ShellContext } from "../shell/part.ts";
import { findParts } from "../shell/find-parts.ts";
import { applyRow, readNamedPaths } from "./apply-row.ts";
import { Call, type RunDetails, type Scope } from "./call.ts";
import { Disk } from "./disk.ts";
import type { AnalysedPart } from "./effect.ts";
import { rowOfProgram } from "./families.ts";
import { OPAQUE } from "./opaque.ts";
import { type Argument, programName } from "./words.ts";

class Analysis implements Scope {
  readonly context: ShellContext;
  readonly disk: Disk;
  private readonly results = new Map<Part, AnalysedPart>();
  private depth = 0;

  constructor(context: ShellContext) {
    this.context = context;
    this.disk = new Disk(context.machine);
  }

  runShell(call: Call, code: Argument, details: RunDetails): readonly AnalysedPart[] {
    if (this.depth >= 3) return [];
    this.depth++;
    const { source, origin = "inline", cwd = call.cwd, positional } = details;
    const parts = findParts(code.text, { ...this.context, cwd, positional }).map((part) => this.analysePart(part));
    this.depth--;
    call.effects.push({ kind: "run", source, origin, parts, words: call.words(code) });
    return parts;
  }

  runWords(call: Call, words: readonly Argument[], details: RunDetails): readonly AnalysedPart[] {
    const text = words.map((word) => `'${word.text.replaceAll("'", "'\\''")}'`).join(" ");
    return this.runShell(call, { text, source: call.words(...words) }, details);
  }

  continueAs(call: Call, program: string, words: readonly Argument[]): boolean {
    const row = rowOfProgram(program);
    call.stand("undecided");
    if (row) applyRow(call, row, words);
    else readNamedPaths(call, words);
    return row !== undefined;
  }

  analysed(part: Part): AnalysedPart | undefined {
    return this.results.get(part);
  }

  analysePart(part: Part): AnalysedPart {
    const invocations = part.invocations.map((invocation) => {
      const [first, ...rest] = invocation.words;
      const call = new Call(this, invocation, programName(first));
      if (part.opaque) call.danger(OPAQUE[part.opaque.kind]);
      for (const { mode, target } of invocation.redirections) {
        if (mode === "read") call.read(target);
        else call.write(target, mode === "append" ? "append" : "replace");
      }
      this.continueAs(call, call.program, rest);
      const { program, effects, runsCodeAfter } = call;
      const plainArguments = call.subcommands.length > 0 ? [...call.subcommands, ...call.arguments] : rest;
      const approvedBy = call.doubted ? undefined : call.approvedBy;
      return { invocation, program, plainArguments, effects, approvedBy, runsCodeAfter };
    });
    const result = { part, invocations };
    this.results.set(part, result);
    return result;
  }
}

/** Works out what each part of a command reads, writes, deletes, sends and runs. */
export function analyseCommand(command: string, context: ShellContext): AnalysedPart[] {
  const analysis = new Analysis(context);
  return findParts(command, context).map((part) => analysis.analysePart(part));
}
