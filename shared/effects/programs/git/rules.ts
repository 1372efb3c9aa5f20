import type { Rule } from "../../../contract/rule.ts";

export const GIT_RULES = {
  resetHard: {
    id: "D1.git-reset-hard",
    reason: "It throws away every uncommitted change, and git keeps no copy.",
    safer: { advice: "Set the changes aside, which can be undone.", command: "git stash" },
    examples: {
      match: ["git reset --hard", "git -C . reset HEAD~2 --har", "git read-tree --reset -u HEAD"],
      noMatch: ["git reset --soft HEAD~1", "git reset src/cart.ts", 'git commit -m "reset --hard"'],
    },
  },
  discard: {
    id: "D1.git-discard",
    reason: "It overwrites uncommitted changes in the working tree, and git keeps no copy.",
    safer: { advice: "Stash those paths instead, which can be undone.", command: "git stash push -- src/cart.ts" },
    examples: {
      match: [
        "git checkout -- .",
        "git checkout lib/",
        "git restore src",
        "git checkout -f main",
        "git switch -f main",
      ],
      noMatch: ["git checkout main", "git checkout -b lib", "git restore --staged src/cart.ts", "git switch -c fix"],
    },
  },
  clean: {
    id: "D1.git-clean",
    reason: "It deletes untracked files, of which git has no copy.",
    safer: { advice: "Stash them instead, or delete the unwanted ones by name.", command: "git stash -u" },
    examples: { match: ["git clean -fdx", "git clean -f -e -n"], noMatch: ["git clean -n", "git clean -fd --dry-run"] },
  },
  stashDrop: {
    id: "D1.git-stash-drop",
    reason: "It deletes stashed work.",
    safer: { advice: "Leave the stash where it is: it does no harm.", command: "git stash list" },
    examples: { match: ["git stash drop", "git stash clear"], noMatch: ["git stash pop", "git stash push -m drop"] },
  },
  branchDelete: {
    id: "D1.git-branch-force",
    reason: "It deletes or overwrites a branch whether or not its commits exist elsewhere.",
    safer: { advice: "Delete it only if it is merged.", command: "git branch -d old" },
    examples: {
      match: ["git branch -D old", "git branch --delete --force old", "git update-ref -d refs/heads/old"],
      noMatch: ["git branch -d old", "git branch -M trunk", "git branch -a"],
    },
  },
  expire: {
    id: "D1.git-expire",
    reason: "It erases the records through which lost commits can be recovered.",
    safer: { advice: "Leave them to expire in their own time.", command: "git gc" },
    examples: {
      match: ["git reflog expire --expire=now --all", "git gc --prune=now", "git prune"],
      noMatch: ["git reflog", "git gc", "git prune -n", "git fetch --prune"],
    },
  },
  rewrite: {
    id: "D1.git-rewrite-history",
    reason: "It rewrites the repository's whole history.",
    safer: { advice: "Make the change in a new commit." },
    examples: {
      match: ["git filter-branch --tree-filter true", "git filter-repo --path src"],
      noMatch: ["git rebase main"],
    },
  },
  removeTree: {
    id: "D1.git-remove-tree",
    reason: "It removes a worktree or a submodule together with its uncommitted changes.",
    safer: { advice: "Without force, git removes it only if it is clean.", command: "git worktree remove wt" },
    examples: {
      match: ["git worktree remove -f ../wt", "git submodule deinit --force lib"],
      noMatch: ["git worktree remove wt", "git worktree list"],
    },
  },
  push: {
    id: "D4.git-push",
    reason: "It publishes commits to a remote repository.",
    safer: { advice: "Leave the work committed locally.", command: "git commit -m 'Describe the change'" },
    examples: {
      match: ["git push", "git subtree push -P lib origin lib"],
      noMatch: ["git stash push", "git push --dry-run"],
    },
  },
  pushForce: {
    id: "D4.git-push-force",
    reason: "It overwrites a remote branch, and with it any commits that others pushed.",
    safer: { advice: "Leave the work committed locally.", command: "git commit -m 'Describe the change'" },
    examples: {
      match: ["git push --force", "git push -uf origin main", "git push origin +main", "git push --mirror"],
      noMatch: ["git push origin main", "git push --follow-tags"],
    },
  },
  pushDelete: {
    id: "D1.git-push-delete",
    reason: "It deletes a branch or a tag from a remote repository.",
    safer: { advice: "Leave the remote branch where it is." },
    examples: {
      match: ["git push origin --delete old", "git push origin :old"],
      noMatch: ["git push origin HEAD:new"],
    },
  },
  config: {
    id: "D6.git-config",
    reason: "It sets git up to run a program, or to talk to another server, during later commands.",
    safer: { advice: "Run the program directly when it is needed." },
    examples: {
      match: [
        "git config core.hooksPath scripts",
        "git config --global alias.x '!sh x.sh'",
        "git config set core.pager x",
      ],
      noMatch: ["git config core.hooksPath", "git config user.name Dev", "git config --get core.editor"],
    },
  },
  schedule: {
    id: "D6.git-maintenance",
    reason: "It schedules git to run in the background from now on.",
    safer: { advice: "Run the maintenance once.", command: "git gc" },
    examples: { match: ["git maintenance start"], noMatch: ["git maintenance run"] },
  },
  credential: {
    id: "D2.git-credential",
    reason: "It prints or changes the passwords that git has stored.",
    examples: { match: ["git credential fill", "git credential-store get"], noMatch: ["git config credential.helper"] },
  },
} satisfies Record<string, Rule>;
