import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

/** The serious violations that axe finds on the page as it stands, in either theme. */
export async function seriousViolations(page: Page): Promise<string[]> {
  const found: string[] = [];
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    for (const { id, impact, nodes } of (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations) {
      if (impact === "serious" || impact === "critical") found.push(`${colorScheme}: ${id} at ${nodes[0]?.html}`);
    }
  }
  return found;
}
