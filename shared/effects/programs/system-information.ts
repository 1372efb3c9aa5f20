import type { Rule } from "../../contract/rule.ts";
import { C4 } from "../approvals.ts";
import type { Family } from "../row.ts";
import { SECRET_RULES } from "../secret-variables.ts";

const SYSTEM_SETTING: Rule = {
  id: "D3.clock-or-hostname",
  reason: "It changes the machine's clock or name.",
  examples: { match: ["date -s 2020-01-01", "hostname other"], noMatch: ["date -d yesterday +%F", "hostname -f"] },
};

export const SYSTEM_INFORMATION: Family = {
  rules: { SYSTEM_SETTING },
  programs: {
    "uname arch whoami id groups logname who w users last uptime nproc free vmstat iostat mpstat vm_stat df lscpu lsblk lsusb lspci lsmod lsmem lsb_release sw_vers system_profiler getconf locale tty hostid pgrep pidof pstree top htop lsof netstat uuidgen apropos whatis tldr findmnt mountpoint":
      C4.readOnly,
    "nm objdump readelf size ldd otool": { standing: C4.readOnly, operands: "read" },
    ss: {
      standing: C4.readOnly,
      options: { write: "-D --diag" },
      when: [{ option: "-K --kill", standing: "undecided" }],
    },
    getent: { standing: C4.readOnly, when: [{ operand: "shadow gshadow", standing: "undecided" }] },
    "man info": { standing: C4.readOnly, options: { run: "-P --pager -H --html", read: "-l", write: "-o --output" } },
    ps: {
      standing: C4.readOnly,
      options: { value: "-o -O -p -u -U -g -G -C -t --sort --pid --ppid --format" },
      // BSD-style options have no dash, and among them `e` shows each process's environment.
      when: [
        { operand: /^[auxwfjlv]*e[auxwfjlv]*$/, standing: SECRET_RULES.environment },
        { option: "-E", standing: SECRET_RULES.environment },
      ],
    },
    date: {
      standing: C4.readOnly,
      abbreviates: true,
      options: { value: "-d --date -s --set -v -r --reference", read: "-f --file", optional: "-I" },
      when: [
        { option: "-s --set", standing: SYSTEM_SETTING },
        { operand: /^\d{8}/, unless: "-j", standing: SYSTEM_SETTING },
      ],
    },
    hostname: { standing: C4.readOnly, when: [{ operand: /./, standing: SYSTEM_SETTING }] },
  },
};
