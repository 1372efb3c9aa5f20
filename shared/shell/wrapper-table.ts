/**
 * A program that starts another. Options are listed with blanks between them: `-n=` takes a value, `-i?` takes one
 * only when it is attached, and any other takes none.
 */
export interface WrapperRow {
  /** The name, with its subcommand if it has one. Several spellings are separated by commas. */
  names: string;
  options?: string;
  /** How many arguments stand between the options and the command. */
  operands?: number;
  /** Options with which it starts no command. */
  stops?: string;
  /** Options that name the folder in which the command runs. */
  chdir?: string;
  /** Options whose value is handed to a shell. */
  script?: string;
  /** Options with which all the words of the command are joined and handed to a shell; `true` for always. */
  joins?: string | true;
  /** Options with which it starts a shell when there is no command; `true` for always. */
  shell?: string | true;
  /** Options with which the command's folder is not known; `true` for always. */
  losesFolder?: string | true;
  /** Options whose value is `NAME=VALUE`. */
  sets?: string;
  /** `NAME=VALUE` words may precede the command. */
  assignments?: true;
  /** Options may follow the operands, and whatever is left is no command. */
  scriptOnly?: true;
  /** The command is run by the shell itself, so it can be a builtin. */
  inShell?: true;
  /** The command gets another user's environment, or none. */
  resetsEnvironment?: true;
}

const NPM_EXEC = `-y --yes --no --no-install -q --quiet -s --silent -p= --package= -c= --call= -w= --workspace= --workspaces
  --include-workspace-root --offline --prefer-offline --prefer-online --ignore-existing --ignore-scripts --registry=
  --cache= --loglevel= --prefix= --legacy-peer-deps`;

const UV = `-q --quiet -v --verbose -n --no-cache --offline --isolated --frozen --locked --no-sync --no-project --active
  --all-extras --all-groups --all-packages --dev --no-dev --only-dev --no-default-groups --no-editable --exact --no-config
  --no-env-file --no-progress --native-tls --refresh -U --upgrade --reinstall --no-build-isolation --managed-python
  --no-managed-python --no-python-downloads -p= --python= -w= --with= --with-editable= --with-requirements= --extra=
  --no-extra= --group= --no-group= --only-group= --package= --project= --directory= --env-file= --from= --index= -i=
  --index-url= --default-index= --extra-index-url= -f= --find-links= --cache-dir= --config-file= --color= --resolution=
  --prerelease= --link-mode= --exclude-newer=`;

const SU = `-c= --command= --session-command= -l --login -m -p --preserve-environment -f --fast -P --pty -s= --shell= -g=
  --group= -G= --supp-group= -w= --whitelist-environment=`;

export const WRAPPERS: readonly WrapperRow[] = [
  {
    names: "env",
    options: `- -i --ignore-environment -0 --null -v --debug -u= --unset= -C= --chdir= -S= --split-string= -a= --argv0=
      --block-signal? --default-signal? --ignore-signal? --list-signal-handling`,
    chdir: "-C --chdir",
    assignments: true,
  },
  { names: "command", options: "-p", stops: "-v -V", inShell: true },
  { names: "builtin", inShell: true },
  { names: "exec", options: "-c -l -a=" },
  { names: "time", options: "-p --portability -v --verbose -q --quiet -a --append -l -h -f= --format= -o= --output=" },
  {
    names: "timeout, gtimeout",
    options: "-f --foreground -p --preserve-status -v --verbose -k= --kill-after= -s= --signal=",
    operands: 1,
  },
  { names: "nice", options: "-n= --adjustment= -0 -1 -2 -3 -4 -5 -6 -7 -8 -9" },
  { names: "ionice", options: "-c= --class= -n= --classdata= -t --ignore", stops: "-p --pid -P --pgid -u --uid" },
  { names: "nohup, chronic" },
  { names: "busybox, toybox", stops: "--list --list-full --long --install" },
  { names: "unbuffer", options: "-p" },
  { names: "setsid", options: "-c --ctty -f --fork -w --wait" },
  { names: "stdbuf, gstdbuf", options: "-i= --input= -o= --output= -e= --error=" },
  {
    names: "chrt",
    options:
      "-b --batch -d --deadline -f --fifo -i --idle -o --other -r --rr -R --reset-on-fork -v --verbose -a -T= -P= -D=",
    stops: "-p --pid -m --max",
    operands: 1,
  },
  { names: "taskset", options: "-a --all-tasks -c --cpu-list", stops: "-p --pid", operands: 1 },
  {
    names: "flock",
    options: `-s --shared -x -e --exclusive -u --unlock -n --nb --nonblock -o --close -F --no-fork --verbose -w= --wait=
      --timeout= -E= --conflict-exit-code= -c= --command=`,
    operands: 1,
    script: "-c --command",
  },
  {
    names: "watch",
    options: `-n= --interval= -d? --differences? -t --no-title -b --beep -e --errexit -g --chgexit -c --color -C --no-color
      -p --precise -w --no-wrap -r --no-rerun -q= --equexit= -x --exec`,
    joins: true,
  },
  {
    names: "script",
    options: `-c= --command= -a --append -e --return -f --flush -q --quiet --force -t? --timing? -T= --log-timing= -I=
      --log-in= -O= --log-out= -B= --log-io= -m= --logging-format= -E= --echo= -o= --output-limit=`,
    operands: 1,
    script: "-c --command",
    shell: true,
  },
  {
    names: "strace, ltrace",
    options: `-f -F -c -C -d -D -i -k -n -q -r -t -T -v -w -x -y -z -Z -A --follow-forks --summary-only -e= -o= --output= -s=
      -a= -b= -I= -O= -P= -S= -u= -X= -E= --env= --trace=`,
    stops: "-p --attach",
    sets: "-E --env",
  },
  { names: "caffeinate", options: "-d -i -m -s -u -t= -w=" },
  {
    names: "xvfb-run",
    options: `-a --auto-servernum -d --auto-display -l --listen-tcp -e= --error-file= -f= --auth-file= -n= --server-num= -p=
      --xauth-protocol= -s= --server-args= -w= --wait=`,
  },
  {
    names: "sudo",
    options: `-A --askpass -b --background -B --bell -E --preserve-env? -H --set-home -i --login -k --reset-timestamp -n
      --non-interactive -N -P --preserve-groups -S --stdin -s --shell -C= --close-from= -D= --chdir= -g= --group= -h= --host=
      -p= --prompt= -R= --chroot= -r= --role= -t= --type= -T= --command-timeout= -u= --user=`,
    stops: "-e --edit -l --list -v --validate -K --remove-timestamp -V",
    chdir: "-D --chdir",
    shell: "-i --login -s --shell",
    losesFolder: "-i --login -R --chroot",
    assignments: true,
    resetsEnvironment: true,
  },
  { names: "doas", options: "-n -s -a= -u=", stops: "-C -L", shell: "-s", resetsEnvironment: true },
  {
    names: "su",
    options: `- ${SU}`,
    script: "-c --command --session-command",
    shell: true,
    losesFolder: "- -l --login",
    scriptOnly: true,
    resetsEnvironment: true,
  },
  {
    names: "runuser",
    options: `- ${SU} -u= --user=`,
    script: "-c --command --session-command",
    shell: true,
    losesFolder: "- -l --login",
    scriptOnly: true,
    resetsEnvironment: true,
  },
  {
    names: "pkexec",
    options: "-u= --user= --keep-cwd --disable-internal-agent",
    shell: true,
    losesFolder: true,
    resetsEnvironment: true,
  },
  { names: "chroot", options: "--userspec= --groups= --skip-chdir", operands: 1, shell: true, losesFolder: true },
  {
    names: "unshare",
    options: `-m -u -i -n -p -U -C -T --mount? --uts? --ipc? --net? --pid? --user? --cgroup? --time? -f --fork -r
      --map-root-user -c --map-current-user --map-auto --keep-caps --mount-proc? --kill-child? --map-user= --map-group=
      --propagation= --setgroups= -R= --root= -w= --wd= -S= --setuid= -G= --setgid=`,
    chdir: "-w --wd",
    losesFolder: "-R --root",
    shell: true,
  },
  {
    names: "nsenter",
    options: `-a --all -t= --target= -m? -u? -i? -n? -p? -U? -C? -T? -r? -w? --mount? --uts? --ipc? --net? --pid? --user?
      --cgroup? --time? --root? --wd? -F --no-fork --preserve-credentials -S= --setuid= -G= --setgid=`,
    shell: true,
    losesFolder: true,
  },
  {
    names: "xargs, gxargs",
    options: `-0 --null -r --no-run-if-empty -t --verbose -p --interactive -o --open-tty -x --exit -a= --arg-file= -d=
      --delimiter= -E= -e? --eof? -I= -i? --replace? -J= -L= -l? --max-lines? -n= --max-args= -P= --max-procs= -s=
      --max-chars= -R= -S=`,
  },
  {
    names: "parallel",
    options: `-0 --null -k --keep-order -q --quote -r --no-run-if-empty -t --verbose -v -u --ungroup -m -X --xargs --bar --eta
      --progress --tag --group --line-buffer --lb --will-cite --no-notice --dry-run -j= --jobs= -P= -n= --max-args= -N= -I=
      -a= --arg-file= -d= --delimiter= --halt= --timeout= --delay= --retries=`,
  },
  { names: "npx, npm exec, npm x", options: NPM_EXEC, script: "-c --call", losesFolder: "-w --workspace --workspaces" },
  {
    names: "pnpm exec, pnpm dlx, pnpx",
    options: `-r --recursive --parallel --stream -s --silent -w --workspace-root -c --shell-mode -F= --filter= -C= --dir=
      --package= --reporter= --allow-build=`,
    chdir: "-C --dir",
    joins: "-c --shell-mode",
  },
  { names: "yarn exec", options: "-s --silent --cwd=", chdir: "--cwd" },
  { names: "yarn dlx", options: "-q --quiet -p= --package= --cwd=", chdir: "--cwd" },
  { names: "bunx, bun x", options: "-b --bun --no-install --silent --verbose -p= --package=" },
  { names: "uv run", options: `${UV} -m --module -s --script`, chdir: "--directory" },
  { names: "uvx, uv tool run", options: UV, chdir: "--directory" },
  {
    names: "pipx run",
    options: "-q --quiet -v --verbose --no-cache --path -e --editable --spec= --python= -i= --index-url= --pip-args=",
  },
  {
    names: "poetry run",
    options:
      "-q --quiet -v --verbose -n --no-interaction --no-ansi --ansi --no-plugins --no-cache -C= --directory= -P= --project=",
    chdir: "-C --directory",
  },
  {
    names: "pdm run",
    options: "-v --verbose -q --quiet -g --global -s --site-packages -p= --project= --venv=",
    stops: "-l --list",
  },
  {
    names: "pipenv run, rye run, pixi run",
    options: "-q --quiet -v --verbose -e= --environment= --python= --frozen --locked",
  },
  { names: "hatch run", options: "-q --quiet -v --verbose -e= --env=" },
  {
    names: "conda run, mamba run, micromamba run",
    options: "-n= --name= -p= --prefix= --cwd= -v --verbose --dev --no-capture-output --live-stream",
    chdir: "--cwd",
  },
  { names: "bundle exec, bundler exec", options: "--keep-file-descriptors --no-keep-file-descriptors --gemfile=" },
  { names: "cross-env", assignments: true },
  { names: "cross-env-shell", assignments: true, joins: true },
  { names: "dotenv run", options: "-f= --file= --override --no-override" },
  { names: "dotenv", options: "-e= -f= -v= -c= -o --override --no-expand --debug", stops: "-p", sets: "-v" },
  { names: "direnv exec", operands: 1 },
  {
    names: "mise exec, mise x",
    options: "-c= --command= -C= --cd= -j= --jobs= -E= --env= -q --quiet -y --yes --raw",
    script: "-c --command",
    chdir: "-C --cd",
  },
  { names: "asdf exec, pyenv exec, rbenv exec" },
  { names: "rustup run", options: "--install", operands: 1 },
];

/** Precommand modifiers and `repeat`, which are ordinary names to bash. */
export const ZSH_WRAPPERS: readonly WrapperRow[] = [
  { names: "noglob, nocorrect, -", inShell: true, assignments: true },
  { names: "repeat", operands: 1, assignments: true },
];
