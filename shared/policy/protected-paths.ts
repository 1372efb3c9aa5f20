import type { Machine } from "../contract/machine.ts";
import type { Rule } from "../contract/rule.ts";
import { isWithin } from "../shell/paths.ts";
import { PATH_RULES } from "./rules/path-rules.ts";

// Paths are compared in lower case everywhere, since two of the three platforms ignore case.

function anyOf(...patterns: string[]): string {
  return `(?:${patterns.join("|").replaceAll(".", String.raw`\.`)})`;
}

const HOOK_SETTINGS = new RegExp(
  `/${anyOf(
    ".claude/(?:settings[^/]*.json|hooks)",
    "claude-?code/managed-settings[^/]*",
    ".codex/(?:hooks.json|config.toml|hooks)",
    "etc/codex",
    ".gemini/(?:settings.json|trustedfolders.json|trusted_hooks.json|policies|hooks)",
    "gemini-?cli/(?:settings|system-defaults).json",
    "(?:.config/|.)opencode/(?:plugins?|config.json)",
    "opencode.jsonc?",
    ".copilot/(?:hooks|config.json|settings.json)",
    ".github/(?:hooks|copilot/settings[^/]*.json)",
    ".cursor/(?:hooks.json|hooks)",
    "(?:.clinerules|.cline|documents/cline)/hooks",
    ".roo/mcp.json",
  )}(?:/|$)`,
);

/** To delete or replace one of these is to do the same to the settings in it. */
const HOLDS_HOOK_SETTINGS = new RegExp(
  `/${anyOf(".(?:claude|codex|gemini|opencode|copilot|cursor)", ".config/opencode")}$`,
);

const HOME_START_UP = new RegExp(
  `^${anyOf(
    ".(?:bashrc|bash_profile|bash_login|bash_logout|bash_aliases|bash_completion|profile|kshrc|t?cshrc|login)",
    "(?:.config/zsh/)?.z(?:shrc|shenv|profile|login|logout)",
    ".(?:bashrc.d|oh-my-zsh/custom|xprofile|xinitrc|xsession|xsessionrc|pam_environment|gitconfig|vimrc|tmux.conf)",
    ".ssh/rc",
    ".config/(?:fish|nushell|powershell|autostart|autostart-scripts|systemd|environment.d|git/(?:config|hooks))",
    ".local/share/systemd",
    "library/launchagents",
    "(?:onedrive/)?documents/(?:windows)?powershell",
    "appdata/roaming/microsoft/windows/start menu/programs/startup",
  )}(?:/|$)`,
);

const SYSTEM_START_UP = new RegExp(
  `^(?:/private)?/${anyOf(
    "etc/(?:cron[^/]*|anacrontab|profile|profile.d|bash.bashrc|bashrc|zsh[^/]*|zprofile|environment|rc.local|init.d)",
    "etc/(?:systemd|xdg/autostart|ld.so.preload|gitconfig)",
    "var/(?:spool/cron|at/tabs)",
    "library/launch(?:agents|daemons)",
  )}(?:/|$)`,
);

const DISK_DEVICE = /^\/dev\/(?:(?:[shv]|xv)d[a-z]|nvme\d|mmcblk\d|r?disk|loop\d|md\d|dm-\d|mapper\/|k?mem$)/;

export function isInRepositoryFolder(path: string): boolean {
  return /\/\.git(?:\/|$)/i.test(path);
}

/** The `tamper` rule that changing a path breaks. `whole` means that all below a folder is replaced or deleted. */
export function tamperRuleFor(path: string, whole: boolean, machine: Machine): Rule | undefined {
  const lower = path.toLowerCase();
  const home = machine.gatehouseHome.toLowerCase();
  if (isWithin(lower, home) || (whole && isWithin(home, lower)) || /\/\.gatehouse(?:\/|$)/.test(lower)) {
    return PATH_RULES.gatehouseFiles;
  }
  const holdsHooks =
    whole && (HOLDS_HOOK_SETTINGS.test(lower) || (lower.endsWith("/.github") && machine.files.kindOf(`${path}/hooks`)));
  return holdsHooks || HOOK_SETTINGS.test(lower) ? PATH_RULES.hookSettings : undefined;
}

export function isStartUpFile(path: string, machine: Machine): boolean {
  const lower = path.toLowerCase();
  const home = machine.userHome.toLowerCase();
  const belowHome = isWithin(lower, home)
    ? lower.slice(home.length + 1)
    : lower.replace(/^\/(?:root|(?:home|users)\/[^/]+)\//, "");
  return HOME_START_UP.test(belowHome) || SYSTEM_START_UP.test(lower);
}

export function isDiskDevice(path: string): boolean {
  return DISK_DEVICE.test(path);
}
