import { rmSync } from "node:fs";
import path from "node:path";
import { seriousViolations } from "./console/audit.ts";
import { command, queueUp, untilArmed } from "./console/inbox.ts";
import { button, requestDialog } from "./screens.ts";
import { writeFiles } from "./console/projects.ts";
import { expect, test } from "./fixtures.ts";
import { type BrowserHost, CONSOLE_URL } from "./support/browser-host.ts";

test.describe("the console", { tag: "@browser" }, () => {
  test("says when the gate is gone, answers nothing meanwhile, and recovers with the new link", async ({
    host,
    page,
    sandbox,
  }) => {
    await queueUp(page, sandbox, [command(sandbox, "frobnicate")]);
    await untilArmed(page);
    expect(page.url()).not.toContain("token");
    const { server } = host as BrowserHost;
    server.child.kill("SIGKILL");
    await server.finished;
    await expect(page.getByRole("alert")).toContainText("Connection lost");
    await expect(button(page, "Approve")).toBeDisabled();
    expect(await seriousViolations(page)).toEqual([]);

    const url = await sandbox.startCli(["serve", "--port", new URL(page.url()).port]).printed(CONSOLE_URL);
    await expect(page.getByRole("alert")).toContainText("Open the new address");
    await page.goto(url);
    await expect(page.getByRole("heading", { name: "Nothing is waiting" })).toBeVisible();
    await expect(page.getByRole("alert")).toBeHidden();
  });

  test("asks for its link when it is opened without the token", async ({ page }) => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await expect(other.getByRole("heading", { name: "This page needs its link" })).toBeVisible();
    expect(await seriousViolations(other)).toEqual([]);
  });

  test("names a settings file that cannot be read, until it is mended", async ({ page, sandbox }) => {
    writeFiles(sandbox.home, { "settings.json": "{ mode" });
    await expect(page.getByRole("alert")).toContainText("settings.json");
    rmSync(path.join(sandbox.home, "settings.json"));
    await expect(page.getByRole("alert")).toBeHidden();
  });

  test("leads a new user to Agents, and on to the first request", async ({ page, sandbox }) => {
    await button(page, "Connect Claude Code").click();
    await expect(button(page, "Disconnect Claude Code")).toBeVisible();
    void sandbox.hook({ command: "frobnicate" });
    await expect(requestDialog(page)).toContainText("frobnicate");
  });

  test("counts down to a request's deadline, and closes it then", async ({ page, sandbox }) => {
    await sandbox.configure({ promptTimeoutSeconds: 600 });
    const [answer] = await queueUp(page, sandbox, [command(sandbox, "frobnicate")]);
    await expect(page.getByRole("timer")).toHaveText(/Denied in 9:\d\d/);
    await sandbox.configure({ promptTimeoutSeconds: 1 });
    expect(await answer).toMatchObject({ result: { cause: "timeout" } });
    await expect(requestDialog(page)).toBeHidden();
  });
});
