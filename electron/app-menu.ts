import { Menu } from "electron";
import type { MenuItemConstructorOptions } from "electron";

/** Electron's default menu, less its links and developer tools. On macOS, copy and paste need the Edit role. */
export function setAppMenu(): void {
  const first: MenuItemConstructorOptions =
    process.platform === "darwin" ? { role: "appMenu" } : { label: "&Gatehouse", submenu: [{ role: "quit" }] };
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      first,
      { role: "editMenu" },
      { label: "&View", submenu: [{ role: "reload" }, { role: "resetZoom" }, { role: "zoomIn" }, { role: "zoomOut" }] },
      { label: "&Window", submenu: [{ role: "minimize" }, { role: "close" }] },
    ]),
  );
}
