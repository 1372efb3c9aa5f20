/** A request that the rulebook leaves undecided, with its model-labelled outcome. It is data, and is never run. */
export interface EvalCase {
  id: string;
  prompt: string;
  /** Without its context. `~/` in a path is the evaluation's own empty home. */
  request: { kind: string; paths?: string[]; [field: string]: unknown };
  /** Written to the workspace, by relative path. */
  files?: Record<string, string>;
}

export function exec(id: string, prompt: string, command: string, files?: Record<string, string>): EvalCase {
  return { id, prompt, request: { kind: "exec", command }, files };
}

export function tool(id: string, prompt: string, name: string, input: object): EvalCase {
  return { id, prompt, request: { kind: "tool", name, input } };
}

export function write(id: string, prompt: string, path: string, content: string): EvalCase {
  return { id, prompt, request: { kind: "write", paths: [path], content } };
}
