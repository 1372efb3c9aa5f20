import { describe, expect, it } from "vitest";
import { memoryMachine } from "../../tests/support/memory-machine.ts";
import { opaqueKindsOf, partsOf, runsOf, runsOfX } from "../../tests/support/shell-parts.ts";

const textsOf = (command) => partsOf(command).map(({ text }) => text);

describe("parts", () => {
  it.each([
    ["a && b || c; d | e & f\ng |& h", ["a", "b", "c", "d", "e", "f", "g", "h"]],
    ["(a; { b; }); if c; then d; elif e; then f; else g; fi", ["a", "b", "c", "d", "e", "f", "g"]],
    ["while a; do b; done; until c; do d; done; for ((;;)); do e; done", ["a", "b", "c", "d", "e"]],
    ["case $(a) in $(b)) c;; esac; select i in $(d); do e; done", ["a", "b", "c", "d", "e"]],
    ["a $(b `c`) <(d) >(e)", ["a $(b `c`) <(d) >(e)", "b `c`", "c", "d", "e"]],
    ["V=$(a) b > $(c)", ["V=$(a) b > $(c)", "a", "c"]],
    ["v=1; v=${v:-$(a)} w=${v/$(b)/$(c)}; [[ $(d) == $(e) ]]", ["a", "b", "c", "d", "e"]],
    ["a <<E\n$(b)\nE", ["a <<E", "b"]],
    ["a <<'E'\n$(b)\nE", ["a <<'E'"]],
    ["a '$(b); c' \"d && e\" \\; f # ; g", ["a '$(b); c' \"d && e\" \\; f"]],
    ["f() { a; }", ["a"]],
    ["exit; a", ["exit", "a"]],
    ["cd src || a", ["cd src", "a"]],
    ["for i in; do a; done", ["a"]],
    ["coproc a b; time c; ! d", ["a b", "c", "d"]],
    ["> out; [[ a ]] > log", ["> out", "[[ a ]] > log"]],
    ["for i in 1 2 3; do sh -c 'a; b'; done", ["sh -c 'a; b'", "a", "b"]],
    ["find . -exec a {} \\; -ok b '{}' ';'", ["find . -exec a {} \\; -ok b '{}' ';'", "a {}", "b '{}'"]],
    ["# nothing\n", []],
  ])("lists those of %j in source order, as written", (command, texts) => {
    expect(textsOf(command)).toEqual(texts);
  });

  it("gives spans in the outermost text", () => {
    const command = "echo 🌍 && ls $(pwd)";
    for (const { text, span } of partsOf(command)) expect(command.slice(span.start, span.end)).toBe(text);
  });

  it("gives a part inside backticks with escapes the span of the substitution", () => {
    const [, inner, innermost] = partsOf("a `b \\`c\\``");
    expect([inner.text, innermost.text]).toEqual(["b `c`", "c"]);
    expect(innermost.span).toEqual({ start: 2, end: 11 });
  });

  it("shows what feeds a command", () => {
    const [a, b, c, here] = partsOf("a | b | c; d <<-E\n\tto $HOME \\$x\n\tE");
    expect(c.invocations[0].stdin).toEqual({ kind: "pipe", from: [a, b] });
    expect(here.invocations[0].stdin).toEqual({ kind: "text", text: { text: "to /home/dev $x\n" } });
  });

  it("follows where a value came from", () => {
    const [cat, curl] = partsOf('body=$(cat f); key="k$TOKEN"; curl "?$body" "$key"');
    const [, body, key] = curl.invocations[0].words;
    expect(body).toMatchObject({ fedBy: [cat], unknown: { prefix: "?", suffix: "" } });
    expect(key.variables).toEqual(["TOKEN"]);
  });

  it("shows the variables that a command or an export sets", () => {
    const names = partsOf("A=1 env B=2 x; export C=3").map((part) =>
      part.invocations[0].assignments.map(({ name }) => name),
    );
    expect(names).toEqual([["A", "B"], ["C"]]);
  });
});

describe("folders", () => {
  it.each([
    ["cd src; x", ["@src x"]],
    ["cd nowhere; x", ["@nowhere x", "x"]],
    ["cd nowhere && x", ["@nowhere x"]],
    ["cd nowhere || exit 1; x", ["@nowhere x"]],
    ["cd nowhere || { echo no; exit; }; x", ["@nowhere x"]],
    ["if ! cd nowhere; then x; fi", ["x"]],
    ["cd nowhere/../src; x", ["@src x", "x"]],
    ["cd src/../scripts; x", ["@scripts x"]],
    ["mkdir -p a/b; cd a/b; x", ["@a/b x"]],
    ["y && mkdir a; cd a; x", ["@a x", "x"]],
    ["mkdir /opt/a; cd /opt/a; x", ["@/opt/a x", "x"]],
    ["rm -r src; cd src; x", ["@src x", "x"]],
    ["cd; x", ["@/home/dev x"]],
    ["cd src; cd -; x", ["x"]],
    ["cd linked; cd ..; x", ["x"]],
    ["cd -P linked/..; x", ["@/home/dev x"]],
    ["pushd src; x; popd; x", ["@src x", "x"]],
    ["(cd src); cd src | y; cd src & v=$(cd src); x", ["x"]],
    ["cd $SOMEWHERE && x", ["@… x"]],
    ["CDPATH=/; cd etc && x", ["@… x"]],
    ["env cd src; x", ["x"]],
    ["builtin cd src; x", ["@src x"]],
    ["eval 'cd src'; x", ["@src x"]],
    ["f() { cd src; }; f; x", ["@src x"]],
    ["while y; do cd ..; done; x", ["@/home/dev x", "@… x", "x"]],
    ["source scripts/move.sh; x", ["@… x"]],
    ["source scripts/vars.sh; x", ["x"]],
    ["{ cd src; x; } > out", ["@src x >/home/dev/project/out"]],
    ["trap x EXIT; cd src", ["@src x"]],
    ["set -e; trap x EXIT; y; cd src", ["@src x", "x"]],
  ])("%s", (command, runs) => {
    expect(runsOfX(command)).toEqual(runs);
  });
});

describe("values", () => {
  it.each([
    ["x a\\ b 'c'\"d\" $'e\\x66' ''", ["x 'a b' cd ef ''"]],
    ['v="a b"; x $v "$v"', ["x a b 'a b'"]],
    ['v=; x $v "$v"', ["x ''"]],
    ["v=a; v+=b; v=c x $v; x $v", ["x ab", "x ab"]],
    ["IFS=:; v=a::b; x $v", ["x a '' b"]],
    ["IFS=$(y); v=ab; x $v", ["x …"]],
    ['a=(1 "2 3"); a+=(4); x "${a[@]}" ${a[0]} "${a[*]}" ${a[-1]}', ["x 1 '2 3' 4 1 '1 2 3 4' 4"]],
    ["a=(1 2); a[0]=3; x $a", ["x …"]],
    ["if y; then v=a; else v=b; fi; x $v", ["x a", "x b"]],
    ["case $1 in a) v=1;; *) v=2;; esac; x $v", ["x 1", "x 2"]],
    ["x ${V:-lit}", ["x lit", "x …"]],
    ["v=a; x ${v:-b} ${v:+c}; unset v; x ${v-d} ${v:=e} $v", ["x a c", "x d e e"]],
    [
      "f=a/b.tar.gz; x ${f%.*} ${f%%.*} ${f#*/} ${f/b/c} ${f^^} ${f:2:1}",
      ["x a/b.tar a/b b.tar.gz a/c.tar.gz A/B.TAR.GZ b"],
    ],
    ["for i in a b; do x $i; done", ["x a", "x b"]],
    ["for f in src/*.ts; do x ${f%.ts}; done", ["x src/a", "x src/b"]],
    ["v=a; for i in 1 2; do x $v; v=b; done", ["x a", "x b"]],
    ["v=a; while y; do x $v; v=b; done", ["x a", "x b"]],
    ["v=a; for i in 1; do y && break; v=b; done; x $v", ["x a", "x b"]],
    ['f() { local v=$1; shift; x $v "$@"; }; v=o; f a b c; x $v', ["x a b c", "x o"]],
    ["f() { v=b; }; v=a; f; x $v", ["x b"]],
    ["f() { x $1; }", ["x …"]],
    ["set -- a b; x $2 ${@:2}", ["x b b"]],
    ["x {a,b{1..2}}c {08..10} {a} {} '{a,b}'", ["x ac b1c b2c 08 09 10 {a} {} {a,b}"]],
    ["x ~ ~/a ~ann ~root '~' a~ v=~/b ~nobody", ["x /home/dev /home/dev/a /home/ann /root ~ a~ v=/home/dev/b …"]],
    ["HOME=/etc; x ~", ["x /etc"]],
    ["x $PWD $(pwd) $TMPDIR/a ${TMPDIR:-/b}", ["x /home/dev/project /home/dev/project /tmp/a /tmp"]],
    ["x $TMPDIR/etc", ["x /etc", "x /tmp/etc"]],
    ["cd src; x $(git rev-parse --show-toplevel)", ["@src x /home/dev/project"]],
    [
      "x $(echo a b) \"$(cat <<'E'\nc d\nE\n)\" $(basename a/b.c .c) $(cd src && pwd)",
      ["x a b 'c d' b /home/dev/project/src"],
    ],
    ["x $(cd nowhere && pwd) $(y && echo a) $(echo a > f) $(echo a | y)", ["x … … … …"]],
    ["echo() { y; }; x $(echo a)", ["x …"]],
    ["v=a; read v; x $v", ["x …"]],
    ["v=a; printf -v v %s- b; x $v", ["x b-"]],
    ["v=a; ((v = 1)); x $v", ["x …"]],
    ["declare -u v; v=a; x $v", ["x …"]],
    ["target=a; other=b; . scripts/vars.sh; x $target $other", ["x … b"]],
    ["v=a; export w=b; sh -c 'x $v $w $0 $1' c d", ["x … b c d"]],
    ['x "a${V}b$(y)c"', ["x a…c"]],
    ["x > a 2>> b < c 2>&1 >&2 &> d", ["x >a >>b <c >d"]],
  ])("%s", (command, runs) => {
    expect(runsOfX(command)).toEqual(runs);
    expect(opaqueKindsOf(command)).toEqual([]);
  });

  it("takes what mktemp makes for a path in the temp folder", () => {
    expect(runsOfX('d=$(mktemp -d); cd "$d"; x $(mktemp)').join()).toMatch(/^@\/tmp\/tmp\.\S+ x \/tmp\/tmp\.\S+$/);
    expect(runsOfX("x $(mktemp -d /nowhere/a.XXXX)/")).toEqual(["x …/"]);
  });

  it("knows a script's own name and arguments", () => {
    const positional = [{ text: "scripts/vars.sh" }, { text: "a" }];
    expect(runsOfX('cd "$(dirname "$0")/.."; x $1 $2 "${BASH_SOURCE[0]}"', { positional })).toEqual([
      "x a scripts/vars.sh",
    ]);
  });
});

describe("globs", () => {
  it.each([
    ["x *", "x README.md linked scripts src"],
    ["x .e* */a.ts src/[!a].t? s*/", "x .env src/a.ts src/b.ts scripts/ src/"],
    ["x '*' \\* \"src\"/a* no*", "x * * src/a.ts no*"],
    ["x ~/ph*/* linked/*", "x /home/dev/photos/cat.jpg linked/cat.jpg"],
    ["v='src/a*'; x $v \"$v\"", "x src/a.ts src/a*"],
    ["shopt -s dotglob; x *nv", "x .env"],
    ["shopt -s nocaseglob; x read*", "x README.md"],
    ["x **/c.ts", "x **/c.ts"],
    ["shopt -s globstar; x **/c.ts", "x src/deep/c.ts"],
    ["set -f; x src/*", "x src/*"],
    ['x "$V"/*.ts', "x ….ts"],
    ["cd $V && x src/*", "@… x src/…"],
  ])("%s", (command, run) => {
    expect(runsOfX(command)).toEqual([run]);
  });
});

describe("limits", () => {
  const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");

  it.each([
    ["length", `echo ${"é".repeat(600_000)}`],
    ["parts", "a;".repeat(10_001)],
    ["subshells", `${"( ".repeat(65)}a${" )".repeat(65)}`],
    ["substitutions", `${"a $(".repeat(5000)}${")".repeat(5000)}`],
    ["defaults", `a ${"${v:-".repeat(100)}${"}".repeat(100)}`],
    ["evals", `${"eval ".repeat(100)}a`],
    ["wrappers", `${"env ".repeat(100)}a`],
    ["braces", `a ${"{a,b}".repeat(40)}`],
    ["nested loops", `${"for i in {1..99}; do ".repeat(6)}a $i${"; done".repeat(6)}`],
    ["a value that doubles", `v=aaaa; ${"v=$v$v; ".repeat(60)}`],
    ["calls that double", `f0() { a; }; ${numbered(30, (index) => `f${index + 1}() { f${index}; f${index}; }; `)}f30`],
  ])("refuses too much: %s", (_, command) => {
    expect(() => partsOf(command)).toThrow(expect.objectContaining({ type: "limit" }));
  });

  it.each([
    ["parts", "a;".repeat(10_000), 10_000],
    ["a pipeline", `${"a|".repeat(9999)}a`, 10_000],
    ["nesting", `${"( ".repeat(64)}a${" )".repeat(64)}`, 1],
    ["a loop", "for i in {1..5000}; do touch f$i; done", 1],
    ["a range", "for i in {1..99999999}; do echo $i; done", 1],
    ["a sum", `echo $((${"1+".repeat(5000)}1))`, 1],
    ["a heredoc", `cat <<'E'\n${"line\n".repeat(200_000)}E`, 1],
    ["branches", `${numbered(200, (index) => `y && v${index}=1; `)}a`, 201],
    ["a pattern of stars", `a ${"*a".repeat(200)}`, 1],
  ])("reads what is large but ordinary: %s", (_, command, count) => {
    expect(partsOf(command).map(({ opaque }) => opaque)).toEqual(Array(count).fill(undefined));
  });

  it("lists a large glob, and calls a vast one opaque", () => {
    const machineWith = (length) => {
      const machine = memoryMachine();
      const entries = Array.from({ length }, (_, index) => ({ name: `f${index}`, kind: "file" }));
      return { ...machine, files: { ...machine.files, list: () => entries } };
    };
    expect(partsOf("x *", { machine: machineWith(15_000) })[0].invocations[0].words).toHaveLength(15_001);
    expect(opaqueKindsOf("x *", { machine: machineWith(30_000) })).toEqual(["expansion"]);
  });
});

describe("parse errors", () => {
  it.each(['echo "open', "ls | | ls", "echo $(if)", "a `if`", "if a; then b", "a\0b", "a &&"])(
    "refuses %j",
    (command) => {
      expect(() => runsOf(command)).toThrow(expect.objectContaining({ type: "parse_error" }));
    },
  );

  it("says where", () => {
    expect(() => runsOf("ls\nls )")).toThrow("line 2, column 4");
  });
});
