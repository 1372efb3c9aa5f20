import { rmSync } from "node:fs";
import path from "node:path";
import { playNight } from "./console/night.ts";
import { command, queueUp, untilArmed } from "./console/inbox.ts";
import { button, goTo, requestDialog } from "./screens.ts";
import { makeProjects, writeFiles } from "./console/projects.ts";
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

  test("lets a project's allow rules apply once its policy is trusted", async ({ page, sandbox }) => {
    const { storefront } = makeProjects(sandbox);
    const [answer] = await queueUp(page, sandbox, [
      { kind: "network", url: "http://localhost:3000/", cwd: storefront },
    ]);
    await goTo(page, "Settings");
    await button(page, "Review and trust").click();
    await button(page, "Trust this content").click();
    expect(await answer).toEqual({ decision: "allow" });
    await expect(page.getByText("Trusted", { exact: true })).toBeVisible();
  });

  test("adds, widens, disables, exports and imports a grant", async ({ page, sandbox }) => {
    const decisionIn = async (cwd: string): Promise<unknown> =>
      (await sandbox.ask({ kind: "exec", command: "frobnicate get a", cwd, permission: "deny" }))?.decision;
    const elsewhere = sandbox.addProject("elsewhere");
    await goTo(page, "Grants");
    await button(page, "Add grant").click();
    await page.getByRole("textbox", { name: "Command" }).fill("frobnicate get *");
    await page.getByLabel("Project folder").fill(sandbox.project);
    await button(page, "Save grant").click();
    await expect(page.getByRole("table", { name: "Grants in storefront" })).toBeVisible();
    expect([await decisionIn(sandbox.project), await decisionIn(elsewhere)]).toEqual(["allow", "deny"]);

    await button(page, /^Change /).click();
    await page.getByRole("radio", { name: "Everywhere" }).click();
    await page.getByLabel("Expiry").selectOption("For 7 days");
    await button(page, "Save grant").click();
    await expect(page.getByRole("row")).toContainText("Expires in 7 days");
    expect(await decisionIn(elsewhere)).toBe("allow");

    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export grants").click()]);
    await page.getByRole("switch").click();
    await expect(page.getByRole("switch")).not.toBeChecked();
    expect(await decisionIn(elsewhere)).toBe("deny");
    await button(page, /^Revoke frob/).click();
    await expect(page.getByRole("row")).toBeHidden();
    await page.locator("input[type=file]").setInputFiles(await download.path());
    await expect(page.getByRole("row")).toContainText("Imported");

    await goTo(page, "Activity");
    await page.getByRole("combobox", { name: "Outcome" }).selectOption("Denied");
    await expect(page.getByText("2 decisions")).toBeVisible();
    expect(await decisionIn(elsewhere)).toBe("allow");
    await page.getByRole("combobox", { name: "Outcome" }).selectOption("Allowed");
    await expect(page.getByText("3 decisions")).toBeVisible();
    await page.getByRole("listbox").getByRole("option").first().click();
    await button(page, "Show the grant").click();
    await expect(page.getByRole("row")).toContainText("frobnicate get *");
  });
});

test.describe("the morning report", { tag: "@browser" }, () => {
  test.beforeEach(async ({ sandbox }) => {
    const projects = makeProjects(sandbox);
    await playNight(sandbox, projects);
  });

  test("replays a proposal again for a wider scope before it can be saved", async ({ page, sandbox }) => {
    const request = { ...command(sandbox, "alembic upgrade head"), permission: "deny" } as const;
    await sandbox.ask(request);
    await goTo(page, "Report");
    await page.getByLabel("Period").selectOption("Last 24 hours");
    const proposal = page.getByRole("article", { name: "alembic upgrade head" }).first();
    await expect(proposal).toContainText("Would have let 9 through");
    await proposal.getByLabel("Scope").selectOption("Everywhere");
    await expect(proposal).toContainText("Would have let 10 through");
    await button(proposal, "Save grant").click();
    await expect(proposal).toContainText("Saved");
    expect(await sandbox.ask(request)).toEqual({ decision: "allow" });
  });
});
