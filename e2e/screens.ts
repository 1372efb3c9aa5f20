// How a person finds things in the console: by role and by name.
import { expect } from "@playwright/test";
import type { Locator, Page } from "@playwright/test";

export const NEVER_ASK = "Auto-deny unapproved commands (never ask)";

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole("button", { name, exact: true });

export const toggle = (page: Page, name: string): Locator => page.getByRole("switch", { name, exact: true });

export const neverAskBox = (page: Page): Locator => page.getByRole("checkbox", { name: NEVER_ASK, exact: true });

export const waitingRows = (page: Page): Locator =>
  page.getByRole("listbox", { name: "Waiting requests" }).getByRole("option");

export const requestDialog = (page: Page): Locator => page.getByRole("dialog", { name: /^Request from / });

export const emptyInbox = (page: Page): Locator => page.getByRole("heading", { name: "Nothing is waiting" });

export async function goTo(page: Page, screen: string): Promise<void> {
  await page.getByRole("navigation", { name: "Screens" }).getByRole("button", { name: screen }).click();
}

interface Answer {
  scope?: "Session" | "Project (always)" | "Everywhere";
  feedback?: string;
}

/** Opens the waiting request that holds `text`, and answers it. */
export async function answer(
  page: Page,
  text: string,
  verdict: "Approve" | "Decline",
  how: Answer = {},
): Promise<void> {
  await goTo(page, "Inbox");
  await waitingRows(page).filter({ hasText: text }).click();
  const dialog = requestDialog(page);
  await expect(dialog).toContainText(text);
  if (how.scope) await dialog.getByRole("radio", { name: how.scope, exact: true }).click();
  if (how.feedback) await dialog.getByRole("textbox", { name: "Feedback" }).fill(how.feedback);
  await button(dialog, verdict).click();
}
