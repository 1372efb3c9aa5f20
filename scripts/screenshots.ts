/** Saves the README's pictures. With `--all`, saves every screen, light and dark, wide and narrow, to a temp folder. */
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "@playwright/test";
import { playNight } from "../e2e/console/night.ts";
import { makeProjects } from "../e2e/console/projects.ts";
import { takeTour, tourInbox, tourReport } from "../e2e/console/tour.ts";
import { CONSOLE_URL, launchBrowser } from "../e2e/support/browser-host.ts";
import { ROOT, Sandbox } from "../e2e/support/sandbox.ts";

const WIDE = { width: 1180, height: 780 };
const NARROW = { width: 420, height: 780 };
const README_PICTURES = ["dialog", "report"];

/** A zone in which it is now between seven and eight in the morning. */
function morningZone(): string {
  const behindUtc = ((new Date().getUTCHours() - 7 + 36) % 24) - 12;
  return `Etc/GMT${behindUtc < 0 ? "" : "+"}${behindUtc}`;
}

async function saveForReadme(page: Page, stop: string): Promise<void> {
  if (!README_PICTURES.includes(stop)) return;
  const text = await page.locator("body").innerText();
  if (text.includes(path.basename(sandbox.root))) throw new Error(`The ${stop} picture would show a real path.`);
  await page.screenshot({ path: path.join(folder, `${stop}.png`) });
}

async function saveEveryLook(page: Page, stop: string): Promise<void> {
  const looks = [
    ["dark", "dark", WIDE],
    ["narrow", "light", NARROW],
    ["light", "light", WIDE],
  ] as const;
  for (const [look, colorScheme, size] of looks) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    await page.screenshot({ path: path.join(folder, `${stop}-${look}.png`) });
  }
}

const { all } = parseArgs({ options: { all: { type: "boolean" } } }).values;
const folder = all ? mkdtempSync(path.join(tmpdir(), "gatehouse-screens-")) : path.join(ROOT, "docs", "images");
const browser = await launchBrowser();
const sandbox = new Sandbox();
try {
  const projects = makeProjects(sandbox);
  await playNight(sandbox, projects);
  const page = await browser.newPage({
    viewport: WIDE,
    deviceScaleFactor: all ? 1 : 1.5,
    locale: "en-US",
    timezoneId: morningZone(),
    reducedMotion: "reduce",
  });
  await page.goto(await sandbox.startCli(["serve"]).printed(CONSOLE_URL));

  async function visit(stop: string): Promise<void> {
    await page.mouse.move(0, 0);
    await (all ? saveEveryLook : saveForReadme)(page, stop);
  }
  console.log(`Saving to ${folder}`);
  for (const leg of all ? [takeTour] : [tourReport, tourInbox]) await leg({ page, sandbox, projects, visit });
} finally {
  await browser.close();
  await sandbox.remove();
}
