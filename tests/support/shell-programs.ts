/**
 * Random programs for real shells. They run `mark` and builtins, and write nowhere but to /dev/null and to a new
 * folder in the one that they are in.
 */
export type Random = (below: number) => number;

export function seededRandom(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random(items.length)] as Item;
}

// prettier-ignore
const WORDS = [
  "a", "'b c'", '"d $v"', "$v", '"$v"', "$w", "${v}x$w", "${u:-e f}", '"${v:+g}"', "${v%b*}", "${v#?}", "${v/a/z}", "${u:=h}",
  "${v:1}", '"${list[@]}"', "${list[1]}", '"${list[*]}"', '"$@"', "$1", "$*", "{i,j}k", "{1..3}", "x{,$v}", "*.txt", "sub/*", '"*"',
  "[ot]??.txt", "~", "~/l", "m=~", "$PWD", '"$(pwd)"', "$(echo n o)", "`echo p`", "$'q\\tr'", "s\\ t", "''", "\\$v", "$((1 + 2))",
  '"$(basename "$PWD")"', "$(printf '%s-' $v y)", "a#b", "a\\\nb", '"${v:-"y z"}"', "${#v}", "$(dirname sub/a)", '""$u',
];

// prettier-ignore
const STATE_CHANGES = [
  "v=ab", "v='a b'", "v=", "v='*.txt'", "w=$v", "v+=c", "export v=e", "export w", "unset v", "list=(a 'b c')", "list+=($v)", "list[0]=z",
  "cd sub", "cd ~/a/b/work", "cd missing", "cd -", "cd sub/..", "pushd sub", "popd", "mkdir -p made", "cd made", "set -- a 'b c'", "shift",
  "IFS=b", "unset IFS", "read v <<< r", "printf -v w %s p", "declare v=d", "set -f", "set -e", "true", "false", "((w = 2))", "v=p true",
];

const JUMPS = ["break", "continue", "return", "exit"];

// prettier-ignore
const WRAPPERS = [
  "env", "env -u A B=1", "command", "nice -n 1", "nohup", "time", "v=prefix", "echo a b | xargs", "echo a b | xargs -n1", "env -S 'A=1 env'",
];

function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

export function markerProgram(random: Random): string {
  let count = 0;
  const mark = (): string =>
    `mark ${count++}${Array.from({ length: random(3) }, () => ` ${pick(random, WORDS)}`).join("")}`;
  const list = (depth: number): string => {
    let text = command(depth);
    for (let more = random(3); more > 0; more--)
      text += pick(random, ["; ", "; ", "\n", " && ", " || ", " # mark 0\n"]) + command(depth);
    return text;
  };
  const command = (depth: number): string => {
    if (depth === 0 || random(3) > 0) {
      const kind = random(20);
      if (kind === 0) return pick(random, JUMPS);
      return kind < 9 ? pick(random, STATE_CHANGES) : kind < 11 ? `${pick(random, WRAPPERS)} ${mark()}` : mark();
    }
    const inner = (): string => list(depth - 1);
    const id = count++;
    return pick(random, [
      () => `( ${inner()} )`,
      () => `{ ${inner()}; }`,
      () => `! { ${inner()}; } 2>/dev/null`,
      () => `true | { ${inner()}; }`,
      () => `{ { ${inner()}; } & wait; }`,
      () => `if ${inner()}; then ${inner()}; else ${inner()}; fi`,
      () => `for v in ${pick(random, WORDS)} ${pick(random, WORDS)}; do ${inner()}; done`,
      () => `for ((i${id} = 0; i${id} < 4; i${id}++)); do ${inner()}; done`,
      () => `while read -r w; do ${inner()}; done <<< $'a\\nb\\nc'`,
      () => `case $v in a*) ${inner()};; *b) ${inner()};& c) ${inner()};; esac`,
      () =>
        `{ f${id}() { ${pick(random, ["", "local v=l; ", "local w; "])}${inner()}; }; f${id} ${pick(random, WORDS)}; }`,
      () => `w=$( ${inner()} )`,
      () => `: "\${u:-$( ${inner()} )}"`,
      () => `: \`${mark().replace(/[\\`]/g, "\\$&")}\``,
      () => `cat <( ${inner()} )`,
      () => `[[ -n $( ${inner()} ) ]]`,
      () => `{ cat <<E${id}\n'$(${mark()})' \\$(mark 0)\nE${id}\n}`,
      () => `{ bash <<'E${id}'\n${inner()}\nE${id}\n}`,
      () => `eval ${quote(inner())}`,
      () => `bash -c ${quote(inner())} zero ${pick(random, WORDS)}`,
      () => `trap ${quote(mark())} EXIT`,
      () => `find . -name one.txt -exec ${mark()} {} \\;`,
      () => `find . -name '*.txt' | xargs -I% ${mark()} %`,
      () => `echo ${quote(`mark ${id}`)} | sh`,
      () =>
        pick(random, [`: $(( '$(mark 0)' ))`, `w='list[$(mark 0)]'`, ": $((w))", ": ${list[w]}", "$v", 'eval "$w"']),
    ])();
  };
  return `${pick(random, ["", "v=ab; ", "v='a b' w=c; list=(d e); set -- f; "])}${list(3)}\n${mark()} $v $w`;
}

// prettier-ignore
const POWERSHELL_WORDS = [
  "a", "'b c'", "'it''s'", '"d $v"', '"say ""e"""', "$v", "$V/f", "g$v", "${v}", "$HOME", '"$env:HOME/h"', "$PWD", "i`;j", "k,l", "-m", "--n=o",
  "-p:q", "-r.s", "*.txt", "'*.txt'", "~/t", "a#b", "a'b c'd", "'a'b", "1kb", "0x10", "$true", "$null", "''", "2>&1", ">$null", "`\n u", "<# mark 0 #>",
  "a>b", "(mark 0)", '"$(mark 0)"', "@(mark 0)", "$v.Length", "{ mark 0 }", "--%", "@'\nw\n'@", "a=b", "a@b", "a]",
];

// prettier-ignore
const POWERSHELL_STATEMENTS = [
  "$v = 'x'", '$V = "y z"', "$v='one.txt'", "cd sub", "Set-Location missing", "sl ~", "Push-Location sub", "cd ..\\work", "'a' | Out-Null",
];

export function powerShellMarkerProgram(random: Random): string {
  let count = 0;
  const mark = (): string =>
    `${pick(random, ["mark", "mark", "& mark", "& 'mark'", "$out = mark", "m`ark", "env mark"])} ${count++}` +
    Array.from({ length: random(3) }, () => ` ${pick(random, POWERSHELL_WORDS)}`).join("");
  let text = `$v = 'v'; ${mark()}`;
  for (let more = 1 + random(3); more > 0; more--) {
    text +=
      random(3) === 0
        ? `; ${pick(random, POWERSHELL_STATEMENTS)}; `
        : pick(random, ["; ", "\n", "\r\n", " && ", " || ", " | ", " |\n", "\n| ", " # mark 0\n"]);
    text += mark();
  }
  return text;
}
