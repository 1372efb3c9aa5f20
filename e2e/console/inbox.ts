import type { Page } from "@playwright/test";
import type { ExecRequest, GateRequest } from "../../shared/contract/request.ts";
import type { GateAnswer } from "../../shared/contract/result.ts";
import { button, requestDialog, waitingRows } from "../screens.ts";
import type { Sandbox } from "../support/sandbox.ts";

export function untilArmed(page: Page): Promise<void> {
  return button(requestDialog(page), "Approve").and(page.locator("[aria-disabled=false]")).waitFor();
}

export function command(sandbox: Sandbox, text: string, session = "session-one"): ExecRequest {
  return { kind: "exec", command: text, cwd: sandbox.project, agent: "claude", session };
}

/** Sends requests that will wait, each after the one before has arrived, and gives their answers to come. */
export async function queueUp(
  page: Page,
  sandbox: Sandbox,
  requests: GateRequest[],
): Promise<Promise<GateAnswer | undefined>[]> {
  const before = await waitingRows(page).count();
  const answers = [];
  for (const request of requests) {
    answers.push(sandbox.ask(request));
    await waitingRows(page)
      .nth(before + answers.length - 1)
      .waitFor();
  }
  return answers;
}
