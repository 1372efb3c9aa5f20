import path from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { answer, goTo, NEVER_ASK, neverAskBox, requestDialog, toggle, waitingRows } from "./screens.ts";
import type { Sandbox } from "./support/sandbox.ts";

const COMMANDS = [
  { command: "npm install left-pad", offending_command: "npm install left-pad", cause: "unapproved" },
  { command: "git status && frobnicate --all", offending_command: "frobnicate --all", cause: "unapproved" },
  { command: "git push origin main", offending_command: "git push origin main", cause: "danger" },
];

/** Queues three commands and a file request, turns never-ask on, and sees the commands alone denied. */
async function expectDrain(page: Page, sandbox: Sandbox, turnOn: () => Promise<void>): Promise<void> {
  const commands = COMMANDS.map(({ command }) => sandbox.hook({ command }));
  const file = sandbox.hook({
    tool: "Write",
    input: { file_path: path.join(sandbox.userHome, "notes.md"), content: "" },
  });
  await expect(waitingRows(page)).toHaveCount(4);

  await turnOn();
  expect(await Promise.all(commands)).toMatchObject(
    COMMANDS.map(({ offending_command, cause }) => ({
      decision: "deny",
      result: { status: "denied", type: "auto_deny", cause, offending_command },
    })),
  );

  await goTo(page, "Inbox");
  await expect(waitingRows(page)).toHaveCount(1);
  await answer(page, "notes.md", "Approve");
  expect(await file).toEqual({ decision: "allow" });
  await goTo(page, "Settings");
  await expect(neverAskBox(page)).toBeChecked();
}

test.describe("turning never-ask on denies the waiting commands, and leaves the file request", () => {
  test("from the window", async ({ page, sandbox }) => {
    await expectDrain(page, sandbox, async () => {
      await goTo(page, "Settings");
      await neverAskBox(page).click();
    });
    expect(await sandbox.setting("alwaysDenyUnapprovedCommands")).toBe(true);
  });

  test("from the tray", { tag: "@desktop" }, async ({ desktop, sandbox }) => {
    await expectDrain(desktop.page, sandbox, () => desktop.clickTray(NEVER_ASK));
    await expect.poll(() => desktop.toolTip()).toContain("Never asking");
  });

  test("from the command line", async ({ page, sandbox }) => {
    await expectDrain(page, sandbox, () => sandbox.configure({ alwaysDenyUnapprovedCommands: true }));
    expect(await sandbox.setting("alwaysDenyUnapprovedCommands")).toBe(true);
  });
});

test("the checkbox is off at first, shows with or without the guard, and outlasts a restart", async ({
  host,
  sandbox,
}) => {
  await goTo(host.page, "Settings");
  await expect(neverAskBox(host.page)).not.toBeChecked();
  await toggle(host.page, "Destructive Command Guard").click();
  await expect(toggle(host.page, "Destructive Command Guard")).toBeChecked();
  await neverAskBox(host.page).click();
  await expect.poll(() => sandbox.setting("alwaysDenyUnapprovedCommands")).toBe(true);

  await host.restart();
  await goTo(host.page, "Settings");
  await expect(neverAskBox(host.page)).toBeChecked();
  expect(await sandbox.hook({ command: "git status" })).toEqual({ decision: "allow" });
  expect((await sandbox.hook({ command: "git reset --hard" })).result).toMatchObject({
    type: "auto_deny",
    cause: "guard",
    rule_id: expect.any(String),
  });
});

test("the command toggle hides the checkbox; the master switch leaves it in sight, without effect", async ({
  page,
  sandbox,
}) => {
  await sandbox.configure({ alwaysDenyUnapprovedCommands: true });
  await goTo(page, "Settings");
  await expect(neverAskBox(page)).toBeChecked();
  await expect(page.getByText(/file, network and tool requests still/i)).toBeVisible();

  await toggle(page, "Auto-approve commands").click();
  await expect(neverAskBox(page)).toBeHidden();
  await toggle(page, "Auto-approve commands").click();
  await expect(neverAskBox(page)).toBeChecked();

  await toggle(page, "Auto-approval").click();
  await expect(page.getByText(/no effect/i).first()).toBeVisible();
  await expect(neverAskBox(page)).toBeVisible();
  await expect.poll(() => sandbox.setting("autoApprovalEnabled")).toBe(false);
  void sandbox.hook({ command: "npm install left-pad" });
  await goTo(page, "Inbox");
  await expect(requestDialog(page)).toContainText("left-pad");
});
