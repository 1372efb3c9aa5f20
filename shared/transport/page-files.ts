import { readdirSync, readFileSync } from "node:fs";
import { extname, join, relative, sep } from "node:path";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
};

export interface PageFile {
  type: string;
  content: Buffer;
}

/**
 * The built console by URL path, read once. No address can name any other file, and an upgrade under a
 * running gate cannot give it the page of another version.
 */
export function readPageFiles(folder: string): Map<string, PageFile> {
  const files = new Map<string, PageFile>();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = join(entry.parentPath, entry.name);
    const path = `/${relative(folder, file).replaceAll(sep, "/")}`;
    const page = { type: CONTENT_TYPES[extname(file)] ?? "application/octet-stream", content: readFileSync(file) };
    files.set(path, page);
    if (path === "/index.html") files.set("/", page);
  }
  return files;
}
