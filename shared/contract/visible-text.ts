/** Controls, direction marks, zero-width and look-alike spaces: all that could hide or reorder text. */
const HIDDEN_CHARACTER = String.raw`(?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]`;
const BEYOND_PLAIN_ASCII = /[^\n\t -~]/g;

/** Unicode's tables take a millisecond to load, which a hook with plain text need not spend. */
function hiddenIn(text: string): RegExp {
  return text.search(BEYOND_PLAIN_ASCII) < 0 ? BEYOND_PLAIN_ASCII : new RegExp(HIDDEN_CHARACTER, "gu");
}

export interface TextRun {
  text: string;
  /** The text is the escape of one hidden character. */
  escaped: boolean;
}

function escapeCharacter(character: string): string {
  return `\\u{${character.codePointAt(0)?.toString(16).toUpperCase()}}`;
}

/** An agent's text, safe to show in a terminal or a notification. Newlines and tabs stay. */
export function visibleText(text: string): string {
  return text.replace(hiddenIn(text), escapeCharacter);
}

/** The same on one line, so that the text cannot forge a row of a list. */
export function visibleLine(text: string): string {
  return visibleText(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** The same in runs, for a page that marks the escapes. */
export function visibleRuns(text: string): TextRun[] {
  const runs: TextRun[] = [];
  let position = 0;
  for (const { 0: character, index } of text.matchAll(hiddenIn(text))) {
    if (index > position) runs.push({ text: text.slice(position, index), escaped: false });
    runs.push({ text: escapeCharacter(character), escaped: true });
    position = index + character.length;
  }
  if (position < text.length) runs.push({ text: text.slice(position), escaped: false });
  return runs;
}

/** JSON that parses to the same value, with no character that a terminal would act on. */
export function visibleJson(value: unknown, indent?: number): string {
  const json = JSON.stringify(value, null, indent);
  return json.replace(hiddenIn(json), (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}
