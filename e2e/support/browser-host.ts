import { chromium } from "@playwright/test";
import type { Browser, Page } from "@playwright/test";
import { needBrowser } from "./requirements.ts";
import type { Running, Sandbox } from "./sandbox.ts";

export const CONSOLE_URL = /http:\/\/127\.0\.0\.1:\d+\/#token=\S+(?=\s)/;

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: needBrowser() });
}

/** `gatehouse serve`, with its console open in Chromium. */
export class BrowserHost {
  page!: Page;
  server!: Running;
  readonly #sandbox: Sandbox;
  #browser: Browser | undefined;

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  async start(...flags: string[]): Promise<void> {
    this.#browser ??= await launchBrowser();
    this.server = this.#sandbox.startCli(["serve", ...flags]);
    const context = await this.#browser.newContext({ viewport: { width: 1120, height: 760 } });
    this.page = await context.newPage();
    await this.page.goto(await this.server.printed(CONSOLE_URL));
    await this.page.getByRole("navigation").waitFor();
  }

  async restart(...flags: string[]): Promise<void> {
    await this.page.close();
    await this.server.stop();
    await this.start(...flags);
  }

  async stop(): Promise<void> {
    await this.#browser?.close();
  }
}
