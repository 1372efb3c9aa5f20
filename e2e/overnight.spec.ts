import type { Locator } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button } from "./screens.ts";
import type { Sandbox } from "./support/sandbox.ts";

interface Call {
  session: string;
  cwd: string;
  command: string;
}

const ROUNDS = 20;
/** Every so many calls go through a real hook process. The rest use the socket that it would. */
const HOOK_EVERY = 23;

function nightsWork(sandbox: Sandbox): Call[] {
  const sessions = {
    web: [sandbox.project, ["git status", "npm test", "npm install left-pad", "npm install left-pad", "ls src"]],
    api: [
      sandbox.addProject("api"),
      ["git diff", "pytest -q", "pip install requests", "pip install requests && git push", "cat README.md"],
    ],
    docs: [sandbox.addProject("docs"), ["git log -3", "grep -rn TODO .", "git push --force", "pwd", "wc -l index.md"]],
  } as const;
  const round = Object.entries(sessions).flatMap(([session, [cwd, commands]]) =>
    commands.map((command) => ({ session, cwd, command })),
  );
  const rare = { session: "docs", cwd: sessions.docs[0], command: "frobnicate --all" };
  return [...Array.from({ length: ROUNDS }, () => round).flat(), rare];
}

/** The three sessions send their calls side by side, each in its own order. Returns the commands that were denied. */
async function play(sandbox: Sandbox, calls: Call[]): Promise<string[]> {
  const denied: string[] = [];
  const sessions = [...new Set(calls.map(({ session }) => session))];
  await Promise.all(
    sessions.map(async (session) => {
      for (const [index, call] of calls.filter((each) => each.session === session).entries()) {
        const outcome = await (index % HOOK_EVERY === 0
          ? sandbox.hook(call)
          : sandbox.ask({ kind: "exec", agent: "claude", ...call }));
        if (outcome?.decision === "allow") continue;
        expect(outcome).toMatchObject({ decision: "deny", result: { type: "auto_deny" } });
        denied.push(call.command);
      }
    }),
  );
  return denied;
}

/** Saves a proposed grant, and returns how many requests its preview said that it would have let through. */
async function accept(proposal: Locator): Promise<number> {
  const preview = /would have let (\d+) through/i;
  await expect(proposal).toContainText(preview);
  const promised = Number(preview.exec(await proposal.innerText())?.[1]);
  await button(proposal, "Save grant").click();
  await expect(proposal).toContainText("Saved");
  return promised;
}

test("a night away, the report, two grants, and a quieter night", { tag: "@desktop" }, async ({ desktop, sandbox }) => {
  const calls = nightsWork(sandbox);
  await desktop.clickTray("Until I'm back");
  await expect.poll(() => desktop.keepsAwake()).toBe(true);
  await desktop.closeWindow();

  const firstNight = await play(sandbox, calls);
  expect(firstNight).toHaveLength(5 * ROUNDS + 1);
  expect(await desktop.notifications()).toEqual([]);

  await desktop.restart("--hidden");
  await expect.poll(() => desktop.toolTip()).toContain("Away until you return");
  expect(await desktop.keepsAwake()).toBe(true);

  await desktop.clickTray("I'm back");
  const page = await desktop.findWindow();
  await expect(page.getByRole("heading", { name: "Morning report", level: 1 })).toBeVisible();
  await expect.poll(() => desktop.keepsAwake()).toBe(false);
  expect(await sandbox.setting("mode")).toBe("ask");

  const proposals = page.getByRole("region", { name: "Proposed grants" });
  const promised = [
    await accept(proposals.getByRole("article", { name: /^npm install/ })),
    await accept(proposals.getByRole("article", { name: /^pip install/ })),
  ];
  expect(promised).toEqual([2 * ROUNDS, ROUNDS]);
  await expect(proposals.getByRole("article", { name: /^pip install/ })).toContainText(
    `${ROUNDS} would still be stopped`,
  );
  await expect(proposals.getByRole("article", { name: /git push/ })).toHaveCount(0);

  await button(page, "Go away").click();
  await button(page.getByRole("dialog", { name: "Go away" }), "Start").click();
  await expect(button(page, "I'm back")).toBeVisible();
  const secondNight = await play(sandbox, calls);
  expect(firstNight.length - secondNight.length).toBe(3 * ROUNDS);
  expect(new Set(secondNight)).toEqual(
    new Set(["pip install requests && git push", "git push --force", "frobnicate --all"]),
  );
});

test("Away that runs out in sleep ends on waking, and offers the report", { tag: "@desktop" }, async ({ desktop }) => {
  await desktop.clickTray("For 1 hour");
  await expect.poll(() => desktop.keepsAwake()).toBe(true);
  await desktop.closeWindow();

  await desktop.sleepFor(2 * 3_600_000);
  await expect.poll(() => desktop.keepsAwake()).toBe(false);
  await expect.poll(() => desktop.notifications()).toMatchObject([{ title: "Away has ended" }]);

  await desktop.clickTray("See what happened while you were away");
  const page = await desktop.findWindow();
  await expect(page.getByRole("heading", { name: "Morning report", level: 1 })).toBeVisible();
});
