import { app } from "electron";

/** The same as `appId` in electron-builder.yml, which names the Start Menu shortcut that Windows toasts need. */
const APP_ID = "app.gatehouse";

/** Tells the desktop whose windows and notifications these are. */
export function identifyApp(): void {
  if (process.platform === "win32") app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  if (process.platform === "linux") app.setDesktopName("gatehouse.desktop");
}

/** On macOS the app is in the Dock, and has a menu bar, only while its window is open. */
export function showInDock(shown: boolean): void {
  if (process.platform === "darwin") app.setActivationPolicy(shown ? "regular" : "accessory");
}
