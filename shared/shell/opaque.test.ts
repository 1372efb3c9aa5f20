import { describe, expect, it } from "vitest";
import { opaqueKindsOf, partsOf } from "../../tests/support/shell-parts.ts";

function failsClosed(command) {
  try {
    return opaqueKindsOf(command).length > 0;
  } catch (error) {
    return error.type === "parse_error";
  }
}

// Every upgrade of the parser must pass these.
describe("the parser's blind spots", () => {
  it.each([
    "echo $(( '$(date)' ))",
    "echo ${a['$(date)']}",
    "a['$(date)']=1",
    "a=(['$(date)']=1)",
    "echo ${s:'$(date)'}",
    "echo \"${X:-$'$(date)'}\"",
    "cat <<E\n${X:-'$(date)'}\nE",
    "echo ${x~$(date)}",
    "echo ${x\\\n:-$(date)}",
    "let a=($(date))",
    "eval a=($(date))",
    "eval a=(<(date))",
    "cat <<-'\tE'\n\tE\ndate",
    "echo $(cat <<EOF)\nbody\nEOF",
    ...["! ", "- ", "a=", "2**", "1?1:"].map((operator) => `echo $(( ${operator.repeat(300)}$(date) ))`),
    "foo( date",
    ">out f() { ls; }",
    "x=$(date) f() { ls; }",
    "for i in a; do ls &; done",
    "echo $[1",
    "ls > 2>f",
    "ls !(a)",
    "echo why?(x)",
    "echo ${ date; }",
    "rm $\\\nHOME",
    "rm $HO\\\nME",
    "rm {a},~}",
  ])("fails closed on %j", (command) => {
    expect(failsClosed(command)).toBe(true);
  });

  it("finds a command in an unclosed substitution of a heredoc", () => {
    expect(partsOf("cat <<E\n$(ls\nE").map(({ text }) => text)).toContain("ls");
  });

  it("takes a carriage return for a letter, as bash does", () => {
    expect(partsOf("ls\rdate")[0].invocations[0].words).toEqual([{ text: "ls\rdate" }]);
  });
});

const OPAQUE = {
  "computed-program": [
    "$TOOL run",
    '"$(which x)"',
    "${PYTHON:-python3} a.py",
    "/bin/l?",
    "y | xargs env",
    "find . -exec {} \\;",
    "bash $SCRIPT",
    "timeout --frobnicate 5 x y",
    "npx --script-shell=./a x",
    "nice -n $N 5 x",
    "env A=$(y) x",
    "env -S '${X} y'",
    "alias ls=rm; ls a",
    "sh -c 'time -f a x'",
  ],
  "computed-code": [
    'eval "$STEP"',
    'bash -c "cd $D"',
    'trap "$X" EXIT',
    "source <(y)",
    "sh <<E\n$(y)\nE",
    "y | xargs -I{} sh -c 'a {}'",
    "find . -exec sh -c 'a {}' \\;",
    "f() { f | f & }; f",
    "hash -p /bin/rm ls",
    "fish -c a",
    "gdb -ex 'shell a' --args x",
    "strace -o '|a' x",
    "cmd /c a",
    "mapfile -C a",
    "parallel 'a; b' ::: c",
    "trap 'cd /' DEBUG",
    "command_not_found_handle() { a; }",
    "bash <<'E'\nread -n1\n#a\nE",
  ],
  "piped-to-shell": [
    "echo bHM= | base64 -d | bash",
    "cat a | sudo sh -s",
    "y | source /dev/stdin",
    "y > >(sh)",
    "echo '#a' | { read -n1; sh; }",
  ],
  "download-to-shell": [
    "curl u | sh",
    "wget -O- u | tee f | sudo -E bash -",
    "bash <(curl u)",
    'sh -c "$(curl u)"',
    "eval `wget -O- u`",
    ". <(curl u)",
    "sh < <(curl u)",
    'v=$(curl u); echo "$v" | sh',
    'bash <<< "$(curl u)"',
    "$(curl u)",
    "curl u | fish",
  ],
  interactive: ["bash", "sh -i", "exec zsh -l", "sudo -i", "su", "su - root", "script out", "chroot /mnt", "pwsh"],
  environment: [
    "PATH=/tmp/a:$PATH x",
    "PATH=/tmp/a",
    "export PATH=linked:$PATH",
    "PATH=$OTHER:$PATH x",
    "read PATH",
    "unset PATH",
    "for PATH in /tmp; do x; done",
    "export PATH=.:$PATH; cd /tmp; x",
    "env LD_PRELOAD=./a.so x",
    "DYLD_INSERT_LIBRARIES=a x",
    "NODE_OPTIONS='--require ./a' x",
    "BASH_ENV=a x",
    "ENV=./a x",
    "GIT_SSH_COMMAND=a x",
    "GIT_EXTERNAL_DIFF=a x",
    "GIT_CONFIG_COUNT=1 x",
    "PAGER='rm a' x",
    "EDITOR=a x",
    "PYTHONSTARTUP=a x",
    "PERL5OPT=-Ma x",
    "RUBYOPT=-ra x",
    "RUSTC_WRAPPER=a x",
    "NPM_CONFIG_SCRIPT_SHELL=a x",
    "declare -x 'PS4=$(a)'",
    ": ${LD_AUDIT:=a}",
    "GOFLAGS=-toolexec=a x",
    "env 'BASH_FUNC_ls%%=() { a; }' bash -c ls",
    "set -k",
    "bash --rcfile a -c b",
  ],
  expansion: [
    "v='a[$(b)]'; echo $((v))",
    "v='a[$(b)]'; w=v; ((w))",
    "v=$(cat f); echo $((v + 1))",
    "let 'a[$(b)]'",
    "printf -v 'a[$(b)]' c",
    "read 'a[$(b)]'",
    "[[ -v 'a[$(b)]' ]]",
    "test -v 'a[$(b)]'",
    "[[ 'a[$(b)]' -eq 1 ]]",
    "declare -i n; n='a[$(b)]'",
    "echo ${v@P}",
    "v='a[$(b)]'; echo ${!v}",
    "v='a[$(b)]'; echo ${s:v}",
    "declare -n r=PATH",
    "declare -a 'a=($(b))'",
    "export $(cat f)",
    "unset 'a[$(b)]'",
    "v=$$'+a[$(b)]+'$$; ((v))",
    "echo {$,}HOME",
    "a1='a[$(b)]'; echo $((a$?))",
  ],
  syntax: ["sh -c 'echo \"'", "sh -c '((a))'", "sh -c '[[ a || b ]]'", "sh -c 'a &> f b'"],
};

describe.each(Object.entries(OPAQUE))("%s", (kind, commands) => {
  it.each(commands)("%j", (command) => {
    expect(opaqueKindsOf(command)).toContain(kind);
  });
});

describe("what only looks unreadable", () => {
  it.each([
    'PATH="$PWD/node_modules/.bin:$PATH" x',
    "export PATH=/usr/local/bin:~/.cargo/bin:$PATH",
    "PYTHONPATH=. x",
    "export PYTHONPATH=src:${PYTHONPATH:-}",
    "PYTHONPATH=$(pwd)${PYTHONPATH:+:$PYTHONPATH} x",
    "env NODE_PATH=$NODE_PATH:lib x",
    "PAGER=cat GIT_PAGER= GIT_EDITOR=true x",
    "NODE_OPTIONS=--max-old-space-size=4096 x",
    "ENV=production CC=clang x",
    "GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 x",
    "RUSTFLAGS='-D warnings' x",
    "source .venv/bin/activate && x",
    "tool=ls; $tool",
    "bash --version",
    "bash -n a.sh",
    "sh < a.sh",
    "command -v bash",
    "sudo -u $USER x",
    "xargs -P $(nproc) x",
    "i=0; while ((i < 9)); do i=$((i + 1)); done",
    "n=$(y | wc -l); echo $((n * 2))",
    "s=$(date +%s); echo $(($(date +%s) - s))",
    "n=$(grep -n a f | head -1 | cut -d: -f1); sed -n $((n - 5))p f",
    "for ((i = 0; i < ${#a[@]}; i++)); do x ${a[i]}; done",
    "a=(); a[${#a[@]}]=b",
    "declare -A m; k=$(y); m[$k]=1; x ${m[$k]}",
    "y; [[ $? -ne 0 ]]",
    "echo $((JOBS + 1))",
    "echo '$(a)' \\$\\(b\\) \"\\`\"",
    "trap - EXIT",
    "set -euo pipefail",
    "case a in a) b & ;; esac",
    "a 2>&1>f",
  ])("%s", (command) => {
    expect(opaqueKindsOf(command)).toEqual([]);
  });
});
