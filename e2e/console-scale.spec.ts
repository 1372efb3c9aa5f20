import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { LIMITS } from "../shared/contract/limits.ts";
import { command, queueUp } from "./console/inbox.ts";
import { button, goTo, requestDialog, waitingRows } from "./screens.ts";
import { expect, test } from "./fixtures.ts";

/** A list that is virtual keeps about this few rows in the page, however long it is. */
const FEW_ROWS = 100;

test.describe("at scale", { tag: "@browser" }, () => {
  test("Activity pages through 100,000 decisions, and new ones move nothing that is being read", async ({
    page,
    sandbox,
  }) => {
    await sandbox.ask(command(sandbox, "echo entry-0"));
    const folder = path.join(sandbox.home, "log");
    const file = path.join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".jsonl"))!,
    );
    const first = JSON.parse(readFileSync(file, "utf8"));
    const copy = (number: number): string =>
      `${JSON.stringify({ ...first, id: `copy-${number}`, parts: [], request: command(sandbox, `echo entry-${number}`) })}\n`;
    appendFileSync(file, Array.from({ length: 99_999 }, (_, index) => copy(index + 1)).join(""));

    await goTo(page, "Activity");
    const list = page.getByRole("listbox", { name: "Decisions" });
    const rows = list.getByRole("option");
    await expect(page.getByText("100,000 decisions")).toBeVisible();
    await expect(rows.first()).toContainText("entry-99999");
    await list.press("End");
    await expect(rows.last()).toContainText("entry-0");

    await list.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
    const middle = rows.filter({ hasText: "entry-49995" });
    await expect(middle).toBeInViewport();
    const place = await middle.boundingBox();
    await sandbox.ask(command(sandbox, "echo newest"));
    await expect(button(page, "Show 1 new")).toBeVisible();
    expect(await middle.boundingBox()).toEqual(place);
    expect(await rows.count()).toBeLessThan(FEW_ROWS);
    await button(page, "Show 1 new").click();
    await expect(rows.first()).toContainText("echo newest");
    await sandbox.ask(command(sandbox, "echo live"));
    await expect(rows.first()).toContainText("echo live");

    await page.getByRole("searchbox").fill("entry-7777");
    await expect(rows).toHaveCount(11);
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
    expect(
      readFileSync(await download.path(), "utf8")
        .trimEnd()
        .split("\n"),
    ).toHaveLength(11);
  });

  test("1,000 waiting requests are listed, and approved together", async ({ page, sandbox }) => {
    const answers = [];
    while (answers.length < LIMITS.waitingRequests) {
      for (let sent = 0; sent < 100; sent++) {
        answers.push(sandbox.ask(command(sandbox, `frobnicate get ${answers.length}`, `session-${sent % 7}`)));
      }
      await expect(page).toHaveTitle(`(${answers.length}) Gatehouse`);
    }
    await page.getByRole("listbox", { name: "Waiting requests" }).press("End");
    await expect(page.getByText("1,000 of 1,000")).toBeVisible();
    await expect(page.getByRole("option", { selected: true })).toBeInViewport();
    expect(await waitingRows(page).count()).toBeLessThan(FEW_ROWS);
    await button(page, /like requests/).click();
    await button(page, "Approve 1,000").click();
    expect(new Set((await Promise.all(answers)).map((answer) => answer?.decision))).toEqual(new Set(["allow"]));
  });

  for (const [name, padding] of Object.entries({
    "200 lines": "echo step\n".repeat(200),
    "one line of 1 MiB": `echo '${"word ".repeat(209_000)}'; `,
    "1 MiB of hidden characters": `echo '${"\u200B".repeat(349_000)}'; `,
    "half a million empty lines": "\n".repeat(500_000),
  })) {
    test(`the part that needs a decision is in view after ${name}`, async ({ page, sandbox }) => {
      const [answer] = await queueUp(page, sandbox, [command(sandbox, `${padding}frobnicate --now`)]);
      await expect(requestDialog(page).locator("mark")).toHaveText("frobnicate --now");
      await expect(requestDialog(page).locator("mark")).toBeInViewport();
      await expect(button(page, "Approve")).toBeInViewport();
      await button(page, "Approve").click();
      expect(await answer).toEqual({ decision: "allow" });
    });
  }
});
