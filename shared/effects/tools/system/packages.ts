import type { Rule } from "../../../contract/rule.ts";
import type { Call } from "../../call.ts";
import type { Family, Row } from "../../row.ts";
import { QUERY } from "../rows.ts";
import { RULES } from "../rules.ts";

const CHANGE: Rule = {
  id: "D3.system-packages",
  reason: "It installs, upgrades or removes the system's packages, or changes where they come from.",
  safer: {
    advice: "Use what is installed, or add the tool to the project's own dependencies.",
    command: "apt list --installed",
  },
  examples: {
    match: ["apt-get install -y jq", "brew install jq", "pacman -Syu", "dpkg -i shop.deb", "apk add jq"],
    noMatch: ["apt-cache search jq", "brew list", "pacman -Qi jq", "dpkg -l", "apt-get install --simulate jq"],
  },
};

const MANAGER: Row = {
  help: "-v -h",
  subcommands: {
    "list ls search se show info policy depends rdepends deps uses leaves outdated provides repolist repoquery check-update changelog madison doctor config desc version help":
      QUERY,
    "install in add reinstall remove rm del erase uninstall purge autoremove autopurge update up upgrade dist-upgrade full-upgrade distro-sync downgrade refresh build-dep groupinstall localinstall clean autoclean cleanup tap untap link unlink config-manager":
      CHANGE,
  },
};

function pacman(call: Call): void {
  const operation = call.option("-S --sync -R --remove -U --upgrade -D --database");
  const onlyLooks =
    call.has("-S --sync") && call.has("-s --search -i --info -l --list -g --groups") && !call.has("-y -u -c");
  call.stand(!operation || onlyLooks || call.has("-p --print") ? QUERY : CHANGE, operation);
  call.doubted ||= call.unsure || (!operation && !call.has("-Q --query -F --files"));
}

export const SYSTEM_PACKAGES: Family = {
  rules: { CHANGE },
  programs: {
    "apt apt-get aptitude": {
      ...MANAGER,
      dryRun: "-s --simulate --dry-run --just-print --no-act",
      options: { value: "-o -t -c" },
    },
    "dnf yum microdnf zypper apk snap flatpak port pkg choco winget scoop": {
      ...MANAGER,
      dryRun: "--dry-run --simulate --assumeno",
    },
    brew: {
      ...MANAGER,
      help: "-v -h --prefix --cellar --repository",
      dryRun: "-n --dry-run",
      standing: "undecided",
      when: [{ option: "--prefix --cellar", standing: QUERY }],
      subcommands: {
        ...MANAGER.subcommands,
        bundle: { standing: CHANGE, subcommands: { "check list": QUERY, dump: {} } },
        services: { standing: QUERY, subcommands: { "start stop restart run kill": RULES.userService } },
      },
    },
    "apt-cache dpkg-query": QUERY,
    "add-apt-repository apt-add-repository dpkg-reconfigure emerge installer softwareupdate nixos-rebuild": {
      standing: CHANGE,
      dryRun: "--list --pretend",
    },
    "apt-key apt-mark": { standing: CHANGE, subcommands: { "list finger show*": QUERY } },
    "update-alternatives": { standing: CHANGE, dryRun: "--list --display --query --get-selections" },
    dpkg: {
      when: [
        {
          option: "-i --install -r --remove -P --purge --configure --unpack --add-architecture --set-selections",
          standing: CHANGE,
        },
        {
          option:
            "-l --list -L --listfiles -s --status -S --search -I --info -c --contents --print-architecture --get-selections",
          standing: QUERY,
        },
      ],
    },
    rpm: {
      when: [
        {
          option: "-i --install -U --upgrade -F --freshen -e --erase --import",
          unless: "-q --query --test",
          standing: CHANGE,
        },
        { option: "--pipe -E --eval", standing: "undecided" },
        { option: "-q --query", standing: QUERY },
      ],
    },
    "pacman yay paru": { analyse: pacman },
    "nix-env": { when: [{ option: "-i --install -e --uninstall -u --upgrade", standing: RULES.globalInstall }] },
    nix: {
      subcommands: { profile: { subcommands: { "install add remove upgrade": RULES.globalInstall, list: QUERY } } },
    },
    "mise asdf": {
      when: [{ option: "-g --global", operand: "use", standing: RULES.globalInstall }],
      subcommands: { "ls list current which where": QUERY },
    },
  },
};
