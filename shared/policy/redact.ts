const MASK = "[redacted]";

const SECRET_WORD =
  "(?:secret|token|passw(?:or)?d|passphrase|pwd|api[_-]?key|access[_-]?key|private[_-]?key|credentials?)";
/** The name must end in the word, so that `max_tokens=5` and `tokenizer=bert` stay readable. */
const SECRET_NAME = `(?:${SECRET_WORD}(?:[_-]?(?:key|id|base|value))?|[_-](?:key|pass|auth|pat))`;
/** A variable names a secret without showing it, and a substitution is code that a reviewer must see. */
const VALUE = String.raw`(?:"(?!\$)(?:[^"\n$\x60]|\$(?!\()){1,4096}"|'[^'\n]{1,4096}'|(?![$=])(?:[^\s"'&;|,(){}<>\\$\x60]|\$(?!\()){1,4096})`;

const SECRET_KEY = new RegExp(`(?:${SECRET_NAME}|^authorization|^cookie)$`, "i");

const TOKEN_SHAPES = [
  String.raw`sk-[\w-]{16,}`,
  String.raw`[sr]k_(?:live|test)_\w{12,}`,
  String.raw`gh[pousr]_\w{20,}`,
  String.raw`github_pat_\w{20,}`,
  String.raw`glpat-[\w-]{16,}`,
  String.raw`xox[abeprs]-[\w-]{10,}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}`,
  String.raw`AIza[\w-]{30,}`,
  String.raw`ya29\.[\w-]{20,}`,
  String.raw`(?:npm|hf)_[A-Za-z0-9]{30,}`,
  String.raw`pypi-[\w-]{40,}`,
  String.raw`eyJ[\w-]{8,4096}\.[\w-]{8,4096}\.[\w-]{8,}`,
];

/** Each keeps its first group and masks the rest. Every repeat is bounded or anchored, since the text is hostile. */
const PATTERNS: readonly RegExp[] = [
  /(-----BEGIN [A-Z ]{0,40}PRIVATE KEY(?: BLOCK)?-----)(?:(?:\s|\\[rn])*(?:[\w+/=]{16,}|(?:Proc-Type|DEK-Info): \S+|[\w+/=]+(?=(?:\s|\\[rn])*-----END)))+/g,
  new RegExp(String.raw`(?<![\w-])()(?:${TOKEN_SHAPES.join("|")})`, "g"),
  /(:\/\/[^\s/:@]{0,256}:)(?!\$)[^\s/@]{1,256}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]+/g,
  /(\b(?:authorization["']?[ \t]{0,4}[:=][ \t]{0,4}["']?(?:basic|bearer|token) +|bearer +))[\w.~+/=-]{6,}/gi,
  /(\bauthorization: {0,4})(?!basic|bearer|token)[\w.~+/=-]{6,}/gi,
  /(\bcookie: {0,4})(?!\$)[^"'\n]{1,4096}/gi,
  new RegExp(String.raw`(${SECRET_NAME}["']?(?:=|: {0,4}| = (?=["'])))(?!:|\[redacted\])${VALUE}`, "gi"),
  new RegExp(String.raw`((?:--[\w-]{0,30}${SECRET_WORD}|secret_access_key|_authToken) +)(?!-)${VALUE}`, "gi"),
  /(\bcurl\b[^\n]{0,1024}? (?:-u ?|--user[ =])["']?[^\s:]{0,256}:)(?!\$)[^\s"']+/g,
  new RegExp(String.raw`(\b(?:mysql\w{0,8}|mariadb)\b[^\n|;&]{0,512}? -p)${VALUE}`, "g"),
  new RegExp(String.raw`(\b(?:sshpass|login)\b[^\n|;&]{0,512}? -p +|\bredis-cli\b[^\n|;&]{0,512}? -a +)${VALUE}`, "g"),
];

/** One cheap test spares most texts all the patterns. */
const MAY_HOLD_SECRET =
  /secret|token|pass|pwd|key|credential|auth|[_-]pat|bearer|cookie|:\/\/|hooks|sk-|k_(?:live|test)|gh[pousr]_|glpat|xox|A[KS]IA|AIza|ya29|npm_|hf_|pypi-|eyJ|curl|mysql|mariadb|login|redis/i;

/** Masks what looks like a credential. It goes by shape and by name, so it can miss one. */
export function redactText(text: string): string {
  if (!MAY_HOLD_SECRET.test(text)) return text;
  return PATTERNS.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), text);
}

/** A copy of JSON data with every text redacted, and every text under a secret-looking key masked whole. */
export function redactValue<Value>(value: Value): Value {
  if (typeof value === "string") return redactText(value) as Value;
  if (Array.isArray(value)) return value.map(redactValue) as Value;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]: [string, unknown]) => [
    key,
    typeof item === "string" && item !== "" && SECRET_KEY.test(key) ? MASK : redactValue(item),
  ]);
  return Object.fromEntries(entries) as Value;
}
