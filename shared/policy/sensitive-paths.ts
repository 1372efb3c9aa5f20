import type { Machine } from "../contract/machine.ts";
import { isWithin } from "../shell/paths.ts";

// Names are compared in lower case everywhere: a needless match costs less than a missed `server.PEM`.

const SECRET_FILE_NAME = new RegExp(
  `^(?:${[
    String.raw`\.env(?:[._-].*)?|\.envrc|.+\.env|\.dev\.vars`,
    String.raw`.*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|tfstate|tfstate\.backup)`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*|\.(?:bak|old|orig))?|ssh_host_\w+_key`,
    String.raw`\.npmrc|\.pypirc|[._]netrc|\.git-credentials|\.pgpass|\.my\.cnf|\.vault-token|\.htpasswd|\.s3cfg|\.boto`,
    String.raw`\.dockercfg|\.terraformrc|\.databrickscfg|\.(?:bash|zsh|psql|mysql)_history|kubeconfig`,
    String.raw`\.?credentials\.(?:json|toml|ya?ml|tfrc\.json)|\.?secrets\.(?:json|toml|ya?ml)`,
    String.raw`(?:client_secret|service[_-]?account).*\.json`,
  ].join("|")})$`,
);

const PLACEHOLDER_NAME = /(?:^|[._-])(?:example|sample|template)(?:\.env)?$|\.(?:dist|schema|d\.ts)$/;

/** Folders, wherever they stand, of which everything is secret. */
const SECRET_FOLDERS = [
  ".ssh",
  ".aws",
  ".gnupg",
  ".kube",
  ".azure",
  ".oci",
  ".password-store",
  ".config/gh",
  ".config/glab-cli",
  ".config/gcloud",
  ".config/doctl",
  ".config/op",
  ".config/rclone",
  ".config/sops",
  ".config/github-copilot",
  ".config/google-chrome",
  ".config/chromium",
  ".mozilla/firefox",
  ".local/share/keyrings",
  "Library/Keychains",
  "Library/Application Support/Google/Chrome",
  "Library/Application Support/Firefox",
  "AppData/Roaming/GitHub CLI",
  "AppData/Roaming/gcloud",
  "AppData/Local/Google/Chrome/User Data",
];

/** Files that are secret only in their own folder. */
const SECRET_FILES = [
  ".docker/config.json",
  ".config/containers/auth.json",
  ".config/git/credentials",
  ".config/hub",
  ".cargo/credentials",
  ".cargo/credentials.toml",
  ".gem/credentials",
  ".m2/settings.xml",
  ".composer/auth.json",
  ".terraform.d/credentials.tfrc.json",
  ".cache/huggingface/token",
  ".claude/.credentials.json",
  ".codex/auth.json",
  ".gemini/oauth_creds.json",
  ".local/share/opencode/auth.json",
];

const SYSTEM_SECRET =
  /^(?:\/private)?\/etc\/(?:g?shadow-?|master\.passwd|ssl\/private(?:\/.*)?)$|^\/proc\/.+\/(?:environ|mem)$|^(?:\/var)?\/run\/secrets(?:\/|$)/;

function anyOf(paths: readonly string[]): string {
  return paths.map((path) => path.toLowerCase().replaceAll(".", String.raw`\.`)).join("|");
}

const IN_SECRET_FOLDER = new RegExp(`(?:^|/)(?:${anyOf(SECRET_FOLDERS)})(?:/|$)`);
const IS_SECRET_FILE = new RegExp(`(?:^|/)(?:${anyOf(SECRET_FILES)})$`);

export function isInSecretFolder(path: string): boolean {
  return IN_SECRET_FOLDER.test(path.toLowerCase());
}

/** Whether a path, absolute or not, names a secret. Links are the caller's business. */
export function isSensitivePath(path: string, machine: Pick<Machine, "platform">): boolean {
  // Windows opens the same file for `.env`, `.env.` and `.env::$DATA`.
  const lower = (machine.platform === "win32" ? path.replace(/::\$data$|[. ]{1,16}$/i, "") : path).toLowerCase();
  const name = lower.slice(lower.lastIndexOf("/") + 1);
  if (SECRET_FILE_NAME.test(name) && !PLACEHOLDER_NAME.test(name)) return true;
  return IN_SECRET_FOLDER.test(lower) || IS_SECRET_FILE.test(lower) || SYSTEM_SECRET.test(lower);
}

/** Whether a glob such as `*.pem` or `.env*` aims at secrets. `*` and `*.json` do not. */
export function isSensitivePattern(pattern: string, machine: Pick<Machine, "platform">): boolean {
  const samples = [pattern.replaceAll("*", ""), pattern.replaceAll("*", "x"), pattern.replace(/^\*(?=env)/, ".")];
  return /(?:^|\/)\*?id_\*$/.test(pattern) || samples.some((sample) => isSensitivePath(sample, machine));
}

/** Whether going through all of a folder would come upon the user's stored credentials. */
export function holdsCredentials(folder: string, machine: Machine): boolean {
  if (isWithin(machine.userHome.toLowerCase(), folder.toLowerCase())) return true;
  return [...SECRET_FOLDERS, ...SECRET_FILES]
    .map((path) => `${machine.userHome}/${path}`)
    .some((path) => isWithin(path.toLowerCase(), folder.toLowerCase()) && machine.files.kindOf(path) !== undefined);
}
