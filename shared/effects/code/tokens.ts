export type Language = "python" | "javascript" | "perl" | "ruby" | "php";

/** Literal text, and the code of each interpolation. */
export type Piece = string | { code: string };

export type Token =
  /** A line break carries the indent of the next line. */
  | { kind: "name" | "mark"; text: string; indent?: number }
  /** `command` is a string that a shell runs: backticks, `qx()`, `%x()`. */
  | { kind: "string" | "command"; text: ""; pieces: Piece[] };

/** The mark that stands for a regular expression. */
export const REGEX = "//";

const NAME = /[$@%]?[A-Za-z_$][\w$]*/y;
const MARK = /=>|->|::|\?\.|[=!<>+\-*/.|&]==?|\d[\w.]*|[^]/y;
const REGEX_BODY = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}\//y;
const HEREDOC = /<<<?[~-]?(["']?)([A-Z_]+)\1/y;
const QUOTE_OPERATOR = /(?:%[qQwx]?|q[qwx]?)[([{<!|/]/y;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\n": "", "\\": "\\", '"': '"', "'": "'" };

/** What starts an interpolation. The first group is its code. */
const INTERPOLATION: Record<Language, RegExp> = {
  python: /(?<!\{)\{([^{}!:]{1,300})[^{}]{0,40}\}/g,
  javascript: /\$\{([^{}]{0,300})\}/g,
  ruby: /#\{([^{}]{0,300})\}/g,
  perl: /(?<!\\)(\$\w+(?:\{[^{}]{0,100}\})?)/g,
  php: /\{?(\$\w+(?:\[[^\]]{0,100}\])?)\}?/g,
};

function unescape(text: string): string {
  return text.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|[^])/gi, (whole, escape: string) =>
    escape.length > 1 ? String.fromCharCode(Number.parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? whole),
  );
}

/** Splits source code into names, marks and strings, leaving out comments and regular expressions. */
class Tokeniser {
  private readonly tokens: Token[] = [];
  private readonly source: string;
  private readonly language: Language;
  private at = 0;

  constructor(source: string, language: Language) {
    this.source = source;
    this.language = language;
  }

  run(): Token[] {
    while (this.at < this.source.length) {
      const character = this.source[this.at];
      if (character === " " || character === "\t" || character === "\r") this.at++;
      else if (character === "\n") this.readLineBreak();
      else if (!this.skipComment() && !this.readString() && !this.skipRegex()) this.readWord();
    }
    return this.tokens;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at += match[0].length;
    return match;
  }

  private skipTo(end: string): string {
    const start = this.at;
    const found = this.source.indexOf(end, start);
    this.at = found < 0 ? this.source.length : found;
    return this.source.slice(start, this.at);
  }

  private skipComment(): boolean {
    const { source, at, language } = this;
    const hasSlashes = language === "javascript" || language === "php";
    const isHash = source[at] === "#" && source[at - 1] !== "$" && (language !== "javascript" || at === 0);
    if (isHash || (hasSlashes && source.startsWith("//", at))) {
      this.skipTo("\n");
    } else if (hasSlashes && source.startsWith("/*", at)) {
      this.skipTo("*/");
      this.at += 2;
    } else if (source[at - 1] === "\n" && /^=(?:begin|pod|head)/.test(source.slice(at, at + 6))) {
      this.skipTo(language === "ruby" ? "\n=end" : "\n=cut");
    } else {
      return false;
    }
    return true;
  }

  private expectsValue(): boolean {
    const last = this.tokens.at(-1);
    if (last?.kind === "name") return /^(?:return|if|unless|and|or|not|when|split|print|puts|m|qr|s)$/.test(last.text);
    return !last || (last.kind === "mark" && !/^[)\]}\d]/.test(last.text) && last.text !== REGEX);
  }

  private skipRegex(): boolean {
    if (this.source[this.at] !== "/" || this.language === "python" || !this.expectsValue()) return false;
    if (!this.take(REGEX_BODY)) return false;
    this.tokens.push({ kind: "mark", text: REGEX });
    return true;
  }

  private readLineBreak(): void {
    const start = ++this.at;
    while (this.source[this.at] === " " || this.source[this.at] === "\t") this.at++;
    this.tokens.push({ kind: "mark", text: "\n", indent: this.at - start });
  }

  private readWord(): void {
    // A method at the start of a line belongs to the line before.
    if (this.source[this.at] === ".") while (this.tokens.at(-1)?.text === "\n") this.tokens.pop();
    const name = this.source[this.at] === "%" && this.language !== "perl" ? null : this.take(NAME);
    this.tokens.push({ kind: name ? "name" : "mark", text: (name ?? this.take(MARK))?.[0] ?? "" });
  }

  private readUntil(closer: string, endsWithLine = false): string {
    const { source } = this;
    const start = this.at;
    while (this.at < source.length && !source.startsWith(closer, this.at)) {
      if (endsWithLine && source[this.at] === "\n") return source.slice(start, this.at);
      this.at += source[this.at] === "\\" ? 2 : 1;
    }
    this.at += closer.length;
    return source.slice(start, this.at - closer.length);
  }

  private push(kind: "string" | "command", body: string, interpolates: boolean, raw = false): true {
    const split = interpolates ? body.split(INTERPOLATION[this.language]) : [body];
    const pieces = split.map((text, at) => (at % 2 === 1 ? { code: text } : raw ? text : unescape(text)));
    this.tokens.push({ kind, text: "", pieces });
    return true;
  }

  private readString(): boolean {
    const { source, language } = this;
    const quote = source[this.at] ?? "";
    if (!"'\"`".includes(quote)) return language !== "python" && language !== "javascript" && this.readQuoteOperator();
    if (language === "python") return this.readPythonString(quote);
    this.at++;
    if (language === "javascript") {
      // To zx, execa and Bun, a template tagged with `$` is a command.
      const isCommand = quote === "`" && this.tokens.at(-1)?.text === "$";
      if (isCommand) this.tokens.pop();
      return this.push(isCommand ? "command" : "string", this.readUntil(quote, quote !== "`"), quote === "`");
    }
    return this.push(quote === "`" ? "command" : "string", this.readUntil(quote), quote !== "'");
  }

  private readPythonString(quote: string): boolean {
    const last = this.tokens.at(-1)?.text ?? "";
    const hasPrefix = /^[rbfu]{1,2}$/i.test(last) && this.source.endsWith(last, this.at);
    const prefix = hasPrefix ? (this.tokens.pop()?.text.toLowerCase() ?? "") : "";
    const closer = this.source.startsWith(quote.repeat(3), this.at) ? quote.repeat(3) : quote;
    this.at += closer.length;
    return this.push("string", this.readUntil(closer, closer === quote), prefix.includes("f"), prefix.includes("r"));
  }

  private readQuoteOperator(): boolean {
    const heredoc = this.take(HEREDOC);
    if (heredoc) {
      this.skipTo("\n");
      const body = this.take(new RegExp(`[^]*?(?=\\n[ \\t]*${heredoc[2]}\\b|$)`, "y"))?.[0] ?? "";
      return this.push("string", body, heredoc[1] !== "'");
    }
    const lead = this.language === "ruby" ? "%" : "q";
    const operator = this.source[this.at] === lead && this.language !== "php" && this.take(QUOTE_OPERATOR)?.[0];
    if (!operator) return false;
    const body = this.readUntil(CLOSERS[operator.slice(-1)] ?? operator.slice(-1));
    return this.push(operator.includes("x") ? "command" : "string", body, true);
  }
}

export function tokenise(source: string, language: Language): Token[] {
  return new Tokeniser(source, language).run();
}
