import { bindParameters, findHelpers } from "./helpers.ts";
import { importsOf, plainModule } from "./imports.ts";
import { type Language, type Piece, REGEX, type Token, tokenise } from "./tokens.ts";
import { derived, HOLE, joinPath, originsOf, parentOf, UNKNOWN, type Value } from "./values.ts";

/** A call of a function, or of a method on `receiver`. A method on a mere value is named `.method`. */
export interface CodeCall {
  name: string;
  receiver?: Value;
  values: readonly Value[];
}

export interface Listener {
  call(call: CodeCall): Value;
  /** The value of a name such as `os.environ.HOME`. Indexing by a literal counts as naming a member. */
  name(name: string): Value | undefined;
}

const MAX_DEPTH = 100;
/** For all the calls of its own functions together, in tokens and copied variables. */
const MAX_FOLLOWED = 50_000;
const MAX_ITEMS = 200;
const MAX_NAME_LENGTH = 200;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const KEYWORD = /^(?:if|elif|else|unless|while|and|or|not|in|do|end|return|await|new|with|as|my|our|const|let|var)$/;
const TEST = /^(?:!|[!=]==?|in|is|not)$/;
const DEFINITION = /^(?:def|function|sub|class)$/;

/**
 * Walks code once, following literals through variables, concatenation, loops and the arguments of its own
 * functions, and reports each call. It knows only the syntax that these languages share, and steps over the rest.
 */
export class CodeReader {
  private readonly language: Language;
  private readonly listener: Listener;
  private readonly helpers: ReturnType<typeof findHelpers>;
  private readonly following = new Set<string>();
  private variables: Map<string, Value>;
  private tokens: readonly Token[];
  private at = 0;
  private depth = 0;
  private rereading = false;
  private followed = 0;

  constructor(source: string, language: Language, listener: Listener) {
    this.language = language;
    this.listener = listener;
    this.variables = importsOf(source, language);
    this.tokens = tokenise(source, language);
    this.helpers = findHelpers(this.tokens, language);
  }

  /** The value of each statement. */
  read(): Value[] {
    return this.readList(undefined);
  }

  private peek(ahead = 0): string | undefined {
    return this.tokens[this.at + ahead]?.text;
  }

  private accept(wanted: string | RegExp): boolean {
    const matches = typeof wanted === "string" ? this.peek() === wanted : wanted.test(this.peek() ?? "");
    if (matches) this.at++;
    return matches;
  }

  private readList(closer: string | undefined): Value[] {
    const first = this.at;
    const values: Value[] = [];
    let slot: Value[] = [];
    let onlyTests = false;
    const endSlot = (): void => {
      const [only, another] = slot;
      if (onlyTests) values.push(UNKNOWN);
      else if (only) values.push(another ? { text: HOLE, from: originsOf(slot) } : only);
      slot = [];
      onlyTests = false;
    };
    for (let text = this.peek(); text !== undefined && text !== closer; text = this.peek()) {
      const start = this.at;
      if (text === "," || text === ";" || (text === "\n" && closer !== ")")) endSlot();
      // To ask whether a secret is set does not show it.
      if (TEST.test(text)) onlyTests = true;
      if (text === "?") [slot, onlyTests] = [[UNKNOWN], false];
      if (text === "for" && (this.language === "python" || this.language === "javascript")) {
        this.readLoop();
        if (closer && this.language === "python") slot = [this.readAgain(first), UNKNOWN];
        continue;
      }
      const isCondition = this.peek(-1) === "if";
      const isSpread = slot.length === 0 && (this.peek(-1) === "*" || this.peek(-1) === ".");
      const value = this.readItem(closer === ")");
      if (isSpread && value?.items && values.length < MAX_ITEMS) values.push(...value.items.slice(0, MAX_ITEMS));
      else if (value) slot.push(isCondition ? UNKNOWN : value);
      // A closing bracket that nothing opened.
      if (this.at === start) this.at++;
    }
    this.at++;
    endSlot();
    return values;
  }

  /** Each variable of a loop stands for all that it runs over. */
  private readLoop(): void {
    const names = this.namesUpTo(/^(?:in|of)$/, ++this.at);
    if (!names) return;
    this.at += names.length + 1;
    const value = this.readExpression() ?? UNKNOWN;
    this.bind(names, value.name ? UNKNOWN : value);
  }

  /** The tokens from `start` to the end of a short list of variables. */
  private namesUpTo(end: RegExp, start: number): Token[] | undefined {
    const tokens = this.tokens.slice(start, start + 12);
    const length = tokens.findIndex(
      ({ kind, text }) => end.test(text) || (kind !== "name" && !/^[,()[\]]$/.test(text)),
    );
    return end.test(tokens[length]?.text ?? "") ? tokens.slice(0, length) : undefined;
  }

  private bind(names: readonly Token[] | undefined, value: Value): void {
    for (const { kind, text } of names ?? []) if (kind === "name") this.variables.set(text, value);
  }

  /** The variables of `list.forEach((item) => ...)` and `list.each { |item| ... }`. */
  private bindBlock(list: Value): void {
    const names = this.peek(1) === "|" ? this.namesUpTo(/^\|$/, this.at + 2) : this.namesUpTo(/^=>$/, this.at + 1);
    this.bind(names, { text: list.text, items: list.items, from: list.from });
  }

  /** A comprehension names its variable only after the expression that uses it. */
  private readAgain(start: number): Value {
    if (this.rereading) return UNKNOWN;
    const { at } = this;
    [this.at, this.rereading] = [start, true];
    const value = this.readExpression();
    [this.at, this.rereading] = [at, false];
    return value ?? UNKNOWN;
  }

  private readItem(inArguments: boolean): Value | undefined {
    const token = this.tokens[this.at];
    if (token?.kind === "name" && DEFINITION.test(token.text)) {
      this.at += this.tokens[this.at + 1]?.kind === "name" ? 2 : 1;
      return undefined;
    }
    if (token?.kind !== "name" || KEYWORD.test(token.text)) return this.readExpression();
    const declares = /^(?:my|const|let|var)$/.test(this.peek(-1) ?? "");
    const hasType = this.peek(1) === ":" && this.peek(3) === "=" && /^(?:str|string|Path)$/.test(this.peek(2) ?? "");
    const operator = this.peek(hasType ? 3 : 1);
    if (operator !== "=" && operator !== ":") return this.readExpression();
    this.at += hasType ? 4 : 2;
    const value = this.readExpression() ?? UNKNOWN;
    if (declares || (operator === "=" && !inArguments)) {
      this.variables.set(token.text, /^(?:if|\?)$/.test(this.peek() ?? "") ? UNKNOWN : value);
    }
    return Object.assign({}, value, { key: token.text });
  }

  private readExpression(): Value | undefined {
    if (this.depth > MAX_DEPTH) return void this.at++;
    this.depth++;
    let left = this.readChain();
    const joins = this.language === "perl" || this.language === "php" ? /^\.$/ : /^[+/%]$/;
    for (let operator = this.peek(); left && this.accept(joins); operator = this.peek()) {
      const right = this.readChain() ?? UNKNOWN;
      if (operator === "/") left = joinPath([left, right]);
      else if (operator === "%")
        left = derived(
          left.text.replace(/%\w/g, () => right.text),
          left,
          right,
        );
      else if (left.items)
        left = { ...left, items: [...left.items, ...(right.items ?? [UNKNOWN])].slice(0, MAX_ITEMS) };
      else left = derived(left.text + right.text, left, right);
    }
    this.depth--;
    return left;
  }

  private readPieces(pieces: readonly Piece[]): Value {
    const { tokens, at } = this;
    const values = pieces.map((piece) => {
      if (typeof piece === "string") return { text: piece };
      [this.tokens, this.at] = [tokenise(piece.code, this.language), 0];
      const [only, another] = this.readList(undefined);
      return only && !another ? only : UNKNOWN;
    });
    [this.tokens, this.at] = [tokens, at];
    return { text: values.map(({ text }) => text).join(""), from: originsOf(values) };
  }

  private named(name: string): Value {
    if (name.length > MAX_NAME_LENGTH) return UNKNOWN;
    return this.listener.name(name) ?? { text: HOLE, name: plainModule(name) };
  }

  private variable(name: string): Value {
    const value = this.variables.get(name) ?? this.named(name);
    return value.name && !value.from ? this.named(value.name) : value;
  }

  private readPrimary(): Value | undefined {
    while (this.accept(/^(?:await|new)$/));
    const token = this.tokens[this.at];
    if (!token || /^[)\]}]$/.test(token.text)) return undefined;
    this.at++;
    if ("pieces" in token) {
      const value = this.readPieces(token.pieces);
      return token.kind === "command" ? this.listener.call({ name: "system", values: [value] }) : value;
    }
    if (/^\d/.test(token.text)) return { text: token.text };
    if (token.text === REGEX) return UNKNOWN;
    if (token.kind === "name") {
      return KEYWORD.test(token.text) ? undefined : this.variable(token.text);
    }
    const closer = CLOSERS[token.text];
    if (!closer) return undefined;
    const items = this.readList(closer);
    return closer === ")" && items.length === 1 ? items[0] : { text: HOLE, items, from: originsOf(items) };
  }

  /** Perl and Ruby call without brackets: `system "ls"`. */
  private readBareArguments(callee: Value): Value[] | undefined {
    const next = this.tokens[this.at];
    const allowed = this.language !== "python" && this.language !== "javascript" && /^\w/.test(callee.name ?? "");
    if (!allowed || !next || next.kind === "mark" || KEYWORD.test(next.text)) return undefined;
    const values: Value[] = [];
    do {
      while (this.accept("my"));
      values.push(this.readExpression() ?? UNKNOWN);
    } while (this.accept(","));
    return values;
  }

  private readMember(value: Value): Value | undefined {
    const member = this.language === "perl" || this.language === "php" ? /^(?:::|->)$/ : /^(?:\??\.|::)$/;
    if (this.tokens[this.at + 1]?.kind === "name" && this.accept(member)) {
      const name = `${value.name ?? ""}.${this.tokens[this.at++]?.text}`;
      if (/\.(?:forEach|map|each|each_pair)$/.test(name)) this.bindBlock(value);
      return name === ".parent" ? parentOf(value) : this.named(name);
    }
    const opener = this.peek();
    if (opener !== "[" && !(opener === "{" && value.name === "$ENV")) return undefined;
    this.at++;
    const [index] = this.readList(CLOSERS[opener]);
    const key = opener === "{" ? (index?.name ?? index?.text) : index?.text;
    const isLiteral = key !== undefined && !key.includes(HOLE) && !key.startsWith("$");
    if (value.name && isLiteral) return this.named(`${value.name}.${key}`);
    return index?.items ? UNKNOWN : derived(HOLE, value);
  }

  /** The name before a call's bracket, unless it is a method of something else. */
  private calleeName(): string | undefined {
    const isForeign = this.peek(-2) === "." && this.peek(-3) !== "self";
    return isForeign ? undefined : this.peek(-1);
  }

  /** Reads one of the code's own functions again, with what this call gives it. */
  private follow(name: string, values: readonly Value[]): void {
    const isTelling = values.some(({ text, items, from }) => text !== HOLE || items || from);
    if (!isTelling || this.following.has(name) || this.followed > MAX_FOLLOWED) return;
    const helper = this.helpers.get(name)?.();
    if (!helper) return;
    const { tokens, at, variables } = this;
    this.followed += helper.body.length + variables.size;
    this.following.add(name);
    [this.tokens, this.at, this.variables] = [
      helper.body,
      0,
      new Map([...variables, ...bindParameters(helper, values)]),
    ];
    this.readList(undefined);
    [this.tokens, this.at, this.variables] = [tokens, at, variables];
    this.following.delete(name);
  }

  private readChain(): Value | undefined {
    let value = this.readPrimary();
    let receiver: Value | undefined;
    while (value) {
      const callee = this.calleeName();
      const values: Value[] | undefined = this.accept("(") ? this.readList(")") : this.readBareArguments(value);
      if (values && callee) this.follow(callee, values);
      const next: Value | undefined = values
        ? this.listener.call({ name: value.name ?? "", receiver, values })
        : this.readMember(value);
      if (!next) break;
      receiver = values ? undefined : value;
      // A field of a downloaded or secret thing is as downloaded or secret as the whole.
      const inherits = !values && !value.name?.match(/env(?:iron)?$/i);
      value = inherits && value.from ? { ...next, from: originsOf([value, next]) } : next;
    }
    return value;
  }
}
