import type { Locator, Page } from "@playwright/test";

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function openScreen(page: Page, name: string): Promise<void> {
  return button(page.getByRole("navigation"), name).click();
}

export function shownRequest(page: Page): Locator {
  return page.getByRole("dialog", { name: /^Request from / });
}

export function waitingRows(page: Page): Locator {
  return page.getByRole("listbox", { name: "Waiting requests" }).getByRole("option");
}

export function untilArmed(page: Page): Promise<void> {
  return button(shownRequest(page), "Approve").and(page.locator("[aria-disabled=false]")).waitFor();
}
