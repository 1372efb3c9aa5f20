import path from "node:path";
import type { Page } from "@playwright/test";
import type { GateRequest } from "../shared/contract/request.ts";
import { queueUp } from "./console/inbox.ts";
import { button, goTo, requestDialog, waitingRows } from "./screens.ts";
import { expect, test } from "./fixtures.ts";

const HOSTILE = "<img src=x>\u202Egnp\u001B[2K\u200B";
const SHOWN = String.raw`<img src=x>\u{202E}gnp\u{1B}[2K\u{200B}`;

async function expectOnlyText(page: Page): Promise<void> {
  await expect(page.locator("body")).toContainText(SHOWN);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  // The whole document, so that labels and tooltips count too. An option's value is never shown.
  const html = (await page.content()).replaceAll(/<option value="[^"]*"/g, "");
  expect([..."\u202E\u001B\u200B"].filter((character) => html.includes(character))).toEqual([]);
}

test(
  "markup and direction characters in any field stay visible text on every screen",
  { tag: "@browser" },
  async ({ page, sandbox }) => {
    const who = { agent: HOSTILE, session: HOSTILE, subagent: HOSTILE, cwd: sandbox.addProject("shop\u202Egnp") };
    const requests: GateRequest[] = [
      { ...who, kind: "exec", command: `frobnicate '${HOSTILE}'` },
      { ...who, kind: "write", paths: [path.join(sandbox.userHome, "notes\u202E.txt")], content: HOSTILE },
      { ...who, kind: "tool", name: HOSTILE, input: { [HOSTILE]: HOSTILE } },
      { ...who, kind: "network", method: "POST", url: `https://example.com/${HOSTILE}` },
    ];
    await queueUp(page, sandbox, requests);
    await expect(requestDialog(page).getByRole("group", { name: "Command" })).toHaveText(`frobnicate '${SHOWN}'`);
    for (const row of await waitingRows(page).all()) {
      await row.click();
      await page.getByRole("radio", { name: "Everywhere" }).click({ force: true });
      await expectOnlyText(page);
    }
    await waitingRows(page).nth(1).click();
    await expect(page.locator(".diff")).toContainText(SHOWN);
    await page.getByRole("radio", { name: "Project (always)" }).click();
    await button(page, "Decline").click();
    await expect(requestDialog(page)).toBeHidden();

    await goTo(page, "Grants");
    await button(page, /^Change /).click();
    await expectOnlyText(page);
    await button(page, "Cancel").click();

    await goTo(page, "Activity");
    await page.getByRole("listbox").getByRole("option").filter({ hasText: "frobnicate" }).click();
    await expect(page.getByRole("dialog")).toContainText(SHOWN);
    await expectOnlyText(page);
    await button(page, "Close").click();

    await goTo(page, "Report");
    await expectOnlyText(page);
  },
);
