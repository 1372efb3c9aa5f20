import { seriousViolations } from "./console/audit.ts";
import { playNight } from "./console/night.ts";
import { makeProjects, type Projects } from "./console/projects.ts";
import { takeTour } from "./console/tour.ts";
import { expect, test } from "./fixtures.ts";

let projects: Projects;

test.beforeEach(async ({ sandbox }) => {
  projects = makeProjects(sandbox);
  await playNight(sandbox, projects);
});

test(
  "every screen and dialog passes axe in both themes, fits 420 px and keeps to the content policy",
  { tag: "@browser" },
  async ({ page, sandbox }) => {
    test.slow();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const wide = page.viewportSize() ?? { width: 1180, height: 780 };

    async function visit(stop: string): Promise<void> {
      faults.push(...(await seriousViolations(page)).map((violation) => `${stop}, ${violation}`));

      await page.setViewportSize({ width: 420, height: 600 });
      const overflowing = (): Promise<string[]> =>
        page
          .locator(
            ".app, .page-scroller, .request-scroller, .modal-body, .answer-bar, .screen-head, .card:not(.overview)",
          )
          .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className));
      await expect.soft.poll(overflowing, { message: `${stop} fits a narrow window`, timeout: 5000 }).toEqual([]);
      await page.setViewportSize(wide);
    }

    await takeTour({ page, sandbox, projects, visit });
    expect(faults).toEqual([]);
  },
);
