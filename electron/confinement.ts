import path from "node:path";
import { app, session } from "electron";
import type { WebContents } from "electron";
import { isPageUrl } from "./page-server.ts";

/** Electron allows navigation, new windows and web views unless told otherwise. */
export function confineWebContents(contents: WebContents): void {
  contents.on("will-navigate", (event) => {
    // The page may reload itself.
    if (!isPageUrl(event.url)) event.preventDefault();
  });
  contents.on("will-attach-webview", (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: "deny" }));
}

/** The page may copy text, and save its own exports where the user says. It may do nothing else. */
export function confineSession(): void {
  const { defaultSession } = session;
  const isPermitted = (permission: string, url = ""): boolean =>
    permission === "clipboard-sanitized-write" && isPageUrl(url);

  defaultSession.setPermissionRequestHandler((_contents, permission, answer, details) =>
    answer(isPermitted(permission, details.requestingUrl)),
  );
  defaultSession.setPermissionCheckHandler((_contents, permission, origin) => isPermitted(permission, origin));
  defaultSession.setSpellCheckerEnabled(false);

  defaultSession.on("will-download", (event, item) => {
    const url = URL.parse(item.getURL());
    if (url?.protocol !== "blob:" || !isPageUrl(url.pathname)) return event.preventDefault();
    const defaultPath = path.join(app.getPath("downloads"), item.getFilename());
    item.setSaveDialogOptions({ title: "Export", defaultPath });
  });
}
