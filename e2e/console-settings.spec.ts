import { startStandInReviewer } from "../tests/support/stand-in-reviewer.ts";
import { command, queueUp } from "./console/inbox.ts";
import { makeProjects } from "./console/projects.ts";
import { expect, test } from "./fixtures.ts";
import { button, goTo } from "./screens.ts";

test.describe("Settings", { tag: "@browser" }, () => {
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

  test("says why a list entry is refused, and applies a good one to what waits", async ({ page, sandbox }) => {
    const [answer] = await queueUp(page, sandbox, [command(sandbox, "frobnicate now")]);
    await goTo(page, "Settings");
    const field = page.getByRole("textbox", { name: "Add to denied commands" });
    await field.fill("frobnicate && ls");
    await field.press("Enter");
    await expect(page.getByRole("alert")).toContainText("frobnicate && ls");
    await field.fill("frobnicate");
    await field.press("Enter");
    expect(await answer).toMatchObject({ result: { cause: "denylist" } });
    await expect(field).toBeEmpty();
    await button(page, "Remove frobnicate").click();
    await expect.poll(() => sandbox.setting("deniedCommands")).toEqual([]);
  });

  test("tests a reviewer before it is saved, and the log then shows its verdict", async ({ page, sandbox }) => {
    const reviewer = await startStandInReviewer("openai-compatible", ({ model }) =>
      model === "light" ? { verdict: "allow", reason: "It fits the task." } : { status: 404 },
    );
    try {
      await goTo(page, "Settings");
      await button(page, "Set up review").click();
      await page.getByLabel("Base URL").fill(reviewer.settings.baseUrl!);
      await page.getByLabel("Light model").fill("no-such-model");
      await button(page, "Test connection").click();
      await expect(page.getByRole("alert")).toContainText("no-such-model");
      expect(await sandbox.setting("review")).toBeFalsy();

      await page.getByLabel("Light model").fill("light");
      await button(page, "Save and turn on").click();
      await expect(page.getByText("Review is on")).toBeVisible();
      const request = { ...command(sandbox, "frobnicate"), userPrompts: ["Frobnicate it."] };
      expect(await sandbox.ask(request)).toEqual({ decision: "allow" });
      await goTo(page, "Activity");
      await page.getByRole("listbox").getByRole("option").click();
      await expect(page.getByRole("dialog")).toContainText(/Layer 1.*light.*Allow.*100 tokens in.*It fits the task/);
    } finally {
      await reviewer.close();
    }
  });
});
