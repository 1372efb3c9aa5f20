import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

export const PAGE_SCHEME = "app";
const PAGE_HOST = "gatehouse";
export const PAGE_URL = `${PAGE_SCHEME}://${PAGE_HOST}/`;

const CONTENT_SECURITY_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; connect-src 'self'";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
};

/** Node gives every custom scheme the origin "null", so origins cannot be compared. */
export function isPageUrl(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === `${PAGE_SCHEME}:` && url.host === PAGE_HOST;
}

/**
 * Answers `app://` from the built files, read once. No address can name any other file, and an upgrade
 * under a running app cannot give it the page of another version.
 */
export function createPageServer(folder: string): (request: { url: string }) => Response {
  const files = new Map<string, Buffer>();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(path.relative(folder, file).replaceAll(path.sep, "/"), readFileSync(file));
  }

  return ({ url }) => {
    const name = isPageUrl(url) ? new URL(url).pathname.slice(1) || "index.html" : "";
    const content = files.get(name);
    if (!content) return new Response(null, { status: 404 });
    return new Response(content, {
      headers: {
        "Content-Type": CONTENT_TYPES[path.extname(name)] ?? "application/octet-stream",
        "Content-Security-Policy": CONTENT_SECURITY_POLICY,
        "X-Content-Type-Options": "nosniff",
      },
    });
  };
}
