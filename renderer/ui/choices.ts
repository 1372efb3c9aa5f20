import { projectName, shortenHome } from "./format.ts";
import type { Choice } from "./controls.tsx";
import { groupBy } from "./group-by.ts";

/** Names each project by its folder, or by its path where two share that name. */
export function projectChoices(workspaces: readonly string[], home: string): Choice<string>[] {
  const distinct = [...new Set(workspaces)];
  const byName = groupBy(distinct, projectName);
  return distinct.map((workspace) => ({
    value: workspace,
    label: byName.get(projectName(workspace))?.length === 1 ? projectName(workspace) : shortenHome(workspace, home),
  }));
}
