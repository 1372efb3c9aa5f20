import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { Resvg } from "@resvg/resvg-js";
import pngToIco from "png-to-ico";
import { drawAppIcon, drawTemplateIcon, drawTrayIcon, TRAY_STATES } from "./drawings.mjs";

export function renderPng(svg, side) {
  return new Resvg(svg, { fitTo: { mode: "width", value: side }, font: { loadSystemFonts: false } }).render().asPng();
}

/** Writes each tray state for all three systems, so that one build runs on any of them. */
export async function writeIcons(folder) {
  await mkdir(folder, { recursive: true });
  const write = (name, bytes) => writeFile(path.join(folder, name), bytes);

  await write("app.png", renderPng(drawAppIcon(), 256));
  for (const [name, state] of Object.entries(TRAY_STATES)) {
    const coloured = drawTrayIcon(state);
    await write(`${name}.png`, renderPng(coloured, 64));
    await write(`${name}.ico`, await pngToIco([16, 24, 32].map((side) => renderPng(coloured, side))));
    // macOS knows a template, and its sharper twin, by these names.
    await write(`${name}Template.png`, renderPng(drawTemplateIcon(state), 16));
    await write(`${name}Template@2x.png`, renderPng(drawTemplateIcon(state), 32));
  }
}
