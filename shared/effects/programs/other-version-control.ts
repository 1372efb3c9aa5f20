import type { Rule } from "../../contract/rule.ts";
import { C4 } from "../approvals.ts";
import type { Family } from "../row.ts";

const RULES = {
  discard: {
    id: "D1.vcs-discard",
    reason: "It throws away work that Mercurial or Subversion holds no other copy of.",
    safer: { advice: "Look at what would be lost, and undo it by editing the files.", command: "hg diff" },
    examples: {
      match: ["hg purge", "hg update -C", "hg revert --all --no-backup", "svn revert -R ."],
      noMatch: ["hg purge --print", "hg update default", "svn status"],
    },
  },
  publish: {
    id: "D4.vcs-publish",
    reason: "It changes a shared Mercurial or Subversion repository.",
    safer: { advice: "Leave the changes in the working copy.", command: "svn diff" },
    examples: { match: ["hg push", "svn commit -m done"], noMatch: ["hg commit -m done", "hg push --help"] },
  },
} satisfies Record<string, Rule>;

export const OTHER_VERSION_CONTROL: Family = {
  rules: RULES,
  programs: {
    hg: {
      abbreviates: true,
      help: "-h",
      options: { cwd: "--cwd -R --repository", value: "-r --rev -m --message -T --template --config" },
      // Configuration on the command line can define hooks and aliases.
      prepare: (call) => void (call.doubted ||= call.has("--config")),
      subcommands: {
        "status st log history summary sum branches heads id identify root paths files": C4.readOnly,
        "diff annotate blame cat": { standing: C4.readOnly, operands: "read", options: { write: "-o --output" } },
        "add addremove commit ci": { worksInFolder: true },
        "update up checkout co": { when: [{ option: "-C --clean", standing: RULES.discard }] },
        revert: { when: [{ option: "-C --no-backup", standing: RULES.discard }], dryRun: "-n --dry-run" },
        "purge clean": { standing: RULES.discard, dryRun: "-p --print" },
        "strip rollback": RULES.discard,
        push: RULES.publish,
      },
    },
    svn: {
      options: { value: "-r --revision -m --message --username", read: "-F --file", run: "--diff-cmd --editor-cmd" },
      subcommands: {
        "status stat st log info list ls": C4.readOnly,
        "diff di blame cat": { standing: C4.readOnly, operands: "read" },
        revert: RULES.discard,
        cleanup: { when: [{ option: "--remove-unversioned --remove-ignored", standing: RULES.discard }] },
        "commit ci import": RULES.publish,
        "delete del remove rm move mv copy cp mkdir": { when: [{ operand: /:\/\/|^\^\//, standing: RULES.publish }] },
      },
    },
  },
};
