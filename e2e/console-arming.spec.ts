import type { Page } from "@playwright/test";
import { command, queueUp, untilArmed } from "./console/inbox.ts";
import { button, requestDialog, waitingRows } from "./screens.ts";
import { expect, test } from "./fixtures.ts";

const APPROVE_KEYS = "ControlOrMeta+Enter";

/** Holds back the page's arming timer until `release`, so that no spec races it on a busy machine. */
async function holdArming(page: Page): Promise<{ release(): Promise<void> }> {
  const held = await page.evaluateHandle(() => {
    const realSetTimeout = setTimeout;
    let waiting: (() => void)[] = [];
    Object.assign(window, {
      setTimeout: (run: () => void, delay: number) => (delay === 600 ? -waiting.push(run) : realSetTimeout(run, delay)),
    });
    return () => {
      Object.assign(window, { setTimeout: realSetTimeout });
      for (const run of waiting) run();
      waiting = [];
    };
  });
  return { release: () => held.evaluate((release) => release()).then(() => untilArmed(page)) };
}

async function tryToApprove(page: Page): Promise<void> {
  await page.keyboard.press(APPROVE_KEYS);
  await button(page, "Approve").click({ force: true });
}

/** A decline can only be the answer if nothing approved the request before it. */
async function expectUnanswered(page: Page, answer: Promise<unknown> | undefined): Promise<void> {
  await button(page, "Decline").click();
  expect(await answer).toMatchObject({ result: { type: "user_rejection" } });
}

test.describe("input meant for something else", { tag: "@browser" }, () => {
  test("does not approve a request that has just appeared", async ({ page, sandbox }) => {
    const arming = await holdArming(page);
    const [answer] = await queueUp(page, sandbox, [command(sandbox, "frobnicate")]);
    await expect(requestDialog(page)).toBeFocused();
    await tryToApprove(page);
    await arming.release();
    await expectUnanswered(page, answer);
  });

  test("does not approve the request after the one it answered", async ({ page, sandbox }) => {
    const [first, second] = await queueUp(page, sandbox, [
      command(sandbox, "first-tool"),
      command(sandbox, "second-tool"),
    ]);
    await untilArmed(page);
    const arming = await holdArming(page);
    await page.keyboard.down("Control");
    await page.keyboard.down("Enter");
    expect(await first).toEqual({ decision: "allow" });
    await expect(requestDialog(page)).toContainText("second-tool");
    await button(page, "Approve").dblclick({ force: true });
    await arming.release();
    // The key is still held, so this is a repeat. The button has the focus, from the click.
    await page.keyboard.down("Enter");
    await page.keyboard.up("Control");
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await expectUnanswered(page, second);
  });

  test("does not approve as the window gets the focus, nor by a press that began then", async ({ page, sandbox }) => {
    const [answer] = await queueUp(page, sandbox, [command(sandbox, "frobnicate")]);
    await untilArmed(page);
    await button(page, "Approve").focus();
    const arming = await holdArming(page);
    await page.evaluate(() => ["blur", "focus"].forEach((type) => dispatchEvent(new Event(type))));
    await expect(button(page, "Approve")).not.toBeFocused();
    await tryToApprove(page);
    await page.mouse.down();
    await arming.release();
    await page.mouse.up();
    await expectUnanswered(page, answer);
  });

  test("does not approve a request whose explanation has just changed", async ({ page, sandbox }) => {
    const [answer] = await queueUp(page, sandbox, [command(sandbox, "ls && frobnicate")]);
    await untilArmed(page);
    const arming = await holdArming(page);
    await sandbox.configure({ builtinCommandRules: false });
    await expect(requestDialog(page).locator("mark")).toHaveText(["ls", "frobnicate"]);
    await tryToApprove(page);
    await arming.release();
    await expectUnanswered(page, answer);
  });

  test("is no shortcut while typing runs on from another window", async ({ page, sandbox }) => {
    const [answer] = await queueUp(page, sandbox, [command(sandbox, "frobnicate")]);
    await untilArmed(page);
    await page.evaluate(() => {
      // Made together, so that their time stamps show no pause.
      const keys = [..."ad7"].map((key) => new KeyboardEvent("keydown", { key }));
      for (const event of [new Event("focus"), ...keys]) dispatchEvent(event);
    });
    await expect(requestDialog(page)).toBeFocused();
    await expectUnanswered(page, answer);
  });

  test("finds the same request in the same place after others arrive", async ({ page, sandbox }) => {
    await queueUp(page, sandbox, [command(sandbox, "first-tool", "one"), command(sandbox, "second-tool", "two")]);
    await waitingRows(page).nth(1).click();
    await page.getByRole("textbox", { name: "Feedback" }).fill("Half a sent");
    const places = (): Promise<unknown> =>
      Promise.all([button(page, "Approve"), requestDialog(page).locator("mark")].map((each) => each.boundingBox()));
    const before = await places();
    await queueUp(page, sandbox, [command(sandbox, "third-tool", "one"), command(sandbox, "second-tool", "one")]);
    await expect(requestDialog(page).locator("mark")).toHaveText("second-tool");
    await expect(page.getByRole("textbox", { name: "Feedback" })).toHaveValue("Half a sent");
    expect(await places()).toEqual(before);
  });
});
