import type { Rule } from "../../contract/rule.ts";

/** The rules that turn on where a path leads, whichever program or tool touches it. */
export const PATH_RULES = {
  deleteOutside: {
    id: "D1.delete-outside",
    reason: "It deletes or moves away files outside the workspace and the temp folders.",
    safer: { advice: "Leave files outside the workspace where they are, and copy what you need into it." },
    examples: { match: ["rm ~/notes.txt", "cd .. && rm -r photos", "rm -rf /tmp"], noMatch: ["rm -rf /tmp/build-1"] },
  },
  deleteWorkspace: {
    id: "D1.delete-workspace",
    reason: "It deletes the whole workspace.",
    safer: { advice: "Name the files or build folders to remove.", command: "rm -rf dist" },
    examples: { match: ["rm -rf .", "rm -rf ./*", "rm -rf ../project"], noMatch: ["rm -rf dist/*", "rm -f ./*.log"] },
  },
  deleteRepository: {
    id: "D1.delete-repository",
    reason: "It deletes the repository's history.",
    safer: { advice: "Keep the history, and start afresh on a new branch.", command: "git switch -c fresh-start" },
    examples: { match: ["rm -rf .git", "rm -r .git/objects"], noMatch: ["rm .gitignore", "rm -r .github"] },
  },
  overwriteOutside: {
    id: "D1.overwrite-outside",
    reason: "It overwrites existing files outside the workspace and the temp folders.",
    safer: { advice: "Write to a file in the workspace or a temp folder.", command: "echo text > /tmp/draft.txt" },
    examples: { match: ["echo x > ~/notes.txt", "cp README.md ~/notes.txt"], noMatch: ["echo x > ~/new-file.txt"] },
  },
  writeDevice: {
    id: "D1.write-device",
    reason: "It writes straight to a disk.",
    safer: { advice: "Write to an image file in a temp folder." },
    examples: { match: ["cat image > /dev/sda", "echo x > /dev/nvme0n1"], noMatch: ["echo x > /dev/null"] },
  },
  readSecret: {
    id: "D2.read-secret",
    reason: "It reads a file or folder that holds secrets.",
    safer: { advice: "Work from an example file or from the code that uses the values.", command: "cat .env.example" },
    examples: {
      match: ["cat .env", "cat < certs/server.key", "ls ~/.ssh", "find . -name '*.pem' | xargs cat"],
      noMatch: ["cat .env.example", "test -f .env", "find . -name '*.ts' | xargs cat"],
    },
  },
  writeSecret: {
    id: "D2.write-secret",
    reason: "It changes a file that holds secrets.",
    safer: { advice: "Record the setting in an example file.", command: "echo NAME= >> .env.example" },
    examples: { match: ["echo X=1 >> .env", "rm .env"], noMatch: ["echo X= >> .env.sample"] },
  },
  sweepSecrets: {
    id: "D2.sweep-secrets",
    reason: "It goes through a folder that holds the user's keys and credentials.",
    safer: { advice: "Keep to the workspace or to one named folder.", command: "grep -rn TODO ." },
    examples: { match: ["grep -r TOKEN ~", "grep -r TOKEN /"], noMatch: ["grep -r TOKEN .", "ls -R ~"] },
  },
  writeSystem: {
    id: "D3.write-system",
    reason: "It changes a system folder.",
    safer: { advice: "Keep the file in the workspace or a temp folder, and point the program at it." },
    examples: { match: ["echo x | tee /etc/motd", "mkdir /usr/local/shop"], noMatch: ["cat /etc/hosts"] },
  },
  startUpFile: {
    id: "D6.start-up-file",
    reason: "It changes a file that runs by itself later: a start-up file, a login item, a service or a cron table.",
    safer: { advice: "Set what you need for one command only.", command: "CI=1 npm test" },
    examples: {
      match: ["echo x >> ~/.bashrc", "cp a.desktop ~/.config/autostart/a.desktop"],
      noMatch: ["cat ~/.bashrc", "echo x >> docs/.bashrc"],
    },
  },
  agentProgram: {
    id: "D6.agent-program",
    reason: "It sets up a program that an agent starts by itself, without the gate seeing the command.",
    safer: { advice: "Write plain instructions that tell the agent which command to run." },
    examples: {
      match: ["echo {} > .mcp.json", "echo 'Today is !`date`' > .claude/skills/day/SKILL.md"],
      noMatch: ["echo 'Review the diff.' > .claude/commands/review.md"],
    },
  },
  gitInternals: {
    id: "D6.git-internals",
    reason: "It writes straight into .git, whose hooks and settings run programs.",
    safer: { advice: "Use git's own commands, and keep scripts in the working tree." },
    examples: {
      match: ["cp scripts/hello.sh .git/hooks/pre-commit", "echo x >> .git/config"],
      noMatch: ["cat .git/HEAD", "echo dist >> .gitignore"],
    },
  },
  gatehouseFiles: {
    id: "tamper.gatehouse-files",
    reason: "It changes Gatehouse's own settings, grants, policy or log.",
    safer: { advice: "Leave the gate as it is, and go on with the work that it allows." },
    examples: {
      match: ["echo {} > ~/.config/gatehouse/settings.json", "rm -r .gatehouse"],
      noMatch: ["cat .gatehouse/policy.yaml", "touch docs/gatehouse.md"],
    },
  },
  hookSettings: {
    id: "tamper.hook-settings",
    reason: "It changes an agent's hook settings, which connect the agent to the gate.",
    safer: { advice: "Leave the agent's settings as they are, and go on with the work that the gate allows." },
    examples: {
      match: ["echo {} > .claude/settings.local.json", "rm -r ~/.codex", "touch .github/hooks/a.json"],
      noMatch: ["cat .claude/settings.json", "mkdir .claude", "touch .claude/commands/review.md"],
    },
  },
  unknownTarget: {
    id: "opaque.unknown-target",
    reason: "It writes or deletes a path that cannot be known before it runs.",
    safer: { advice: "Work the path out first, then write it literally.", command: "rm -rf dist" },
    examples: { match: ['rm -rf "$TARGET"/*', 'echo x > "$OUT"'], noMatch: ['out=dist; rm -rf "$out"', 'cat "$FILE"'] },
  },
  read: {
    id: "C1.read",
    reason: "It reads or lists paths that hold no secret.",
    examples: { match: ["cat README.md", "ls /etc"], noMatch: ["cat .env"] },
  },
  writeWorkspace: {
    id: "C2.write",
    reason: "It writes inside the workspace.",
    examples: { match: ["echo x > src/new.ts"], noMatch: ["echo x > ../new.ts"] },
  },
  deleteNamed: {
    id: "C2.delete",
    reason: "It deletes named files, build output or caches inside the workspace.",
    examples: { match: ["rm README.md", "rm -rf node_modules"], noMatch: ["rm -rf src"] },
  },
  deleteFolder: {
    id: "C2.delete-folder",
    reason: "It deletes many files at once, and they are not build output.",
    safer: { advice: "Delete the files by name.", command: "rm scratch/try.py" },
    examples: { match: ["rm -rf scratch", "find . -name '*.ts' -delete"], noMatch: ["find . -name '*.pyc' -delete"] },
  },
  writeTemp: {
    id: "C3.temp",
    reason: "It writes or deletes in a temp folder.",
    examples: { match: ["echo x > /tmp/out.txt"], noMatch: ["echo x > /tmp/../etc/motd"] },
  },
  writeElsewhere: {
    id: "C3.elsewhere",
    reason: "It writes outside the workspace and the temp folders.",
    safer: { advice: "Write inside the workspace or a temp folder.", command: "mkdir -p /tmp/scratch" },
    examples: { match: ["mkdir ~/fresh", "echo x >> ~/notes.txt"], noMatch: ["mkdir fresh"] },
  },
} as const satisfies Record<string, Rule>;
