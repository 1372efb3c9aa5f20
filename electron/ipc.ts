import { ipcMain } from "electron";
import type { IpcMainInvokeEvent, WebContents } from "electron";
import type { ConsoleReply } from "../shared/contract/console-api.ts";
import type { ConsoleService } from "../shared/gate/gate-api.ts";
import { CALL_CHANNEL } from "./channels.ts";
import { isPageUrl } from "./page-server.ts";

/** Any frame can send IPC, and whoever reaches the console API can approve anything. */
function isFromConsole({ sender, senderFrame }: IpcMainInvokeEvent, page: WebContents | undefined): boolean {
  return sender === page && senderFrame !== null && senderFrame.parent === null && isPageUrl(senderFrame.url);
}

export function handleConsoleCalls(service: ConsoleService, currentPage: () => WebContents | undefined): void {
  // electron-store answers this channel for any sender. The page never uses the store.
  ipcMain.removeAllListeners("electron-store-get-data");

  ipcMain.handle(CALL_CHANNEL, async (event, method: unknown, input: unknown): Promise<ConsoleReply> => {
    if (!isFromConsole(event, currentPage())) return { ok: false, message: "Only the console may call the gate." };
    if (typeof method !== "string") return { ok: false, message: "The method's name must be text." };
    return service.call(method, input);
  });
}
