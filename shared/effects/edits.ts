/** Each replacement can multiply the text. */
const MAX_LENGTH = 2 * 1024 * 1024;

/** One change that sed or `perl -i` makes to a file. Without a pattern the text is added as a line. */
export interface Edit {
  pattern?: string;
  text: string;
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/gs, (_, character: string) => (character === "n" ? "\n" : character));
}

/**
 * Roughly what a file says after its edits, for the search of a script that the same command edits and runs.
 * A pattern is taken as plain text. Where it is not found that way, its replacement is added as a line.
 */
export function applyEdits(original: string, edits: readonly Edit[]): string | undefined {
  let result = original;
  for (const { pattern = "", text } of edits) {
    const wanted = unescaped(pattern.replace(/^\^|\$$/g, ""));
    const replacement = unescaped(text.replace(/(?<![\\&])&(?!&)/g, () => wanted));
    const pieces = wanted === "" ? [result] : result.split(wanted);
    if (result.length + pieces.length * replacement.length > MAX_LENGTH) return undefined;
    result = pieces.length > 1 ? pieces.join(replacement) : `${result}\n${replacement}\n`;
  }
  return result;
}
