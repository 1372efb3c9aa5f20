import { readPageFiles } from "../shared/transport/page-files.ts";

export const PAGE_SCHEME = "app";
const PAGE_HOST = "gatehouse";
export const PAGE_URL = `${PAGE_SCHEME}://${PAGE_HOST}/`;

const CONTENT_SECURITY_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; connect-src 'self'";

/** Node gives every custom scheme the origin "null", so origins cannot be compared. */
export function isPageUrl(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === `${PAGE_SCHEME}:` && url.host === PAGE_HOST;
}

/** Answers `app://` from the built files. */
export function createPageServer(folder: string): (request: { url: string }) => Response {
  const files = readPageFiles(folder);
  return ({ url }) => {
    const file = isPageUrl(url) ? files.get(new URL(url).pathname) : undefined;
    if (!file) return new Response(null, { status: 404 });
    return new Response(file.content, {
      headers: {
        "Content-Type": file.type,
        "Content-Security-Policy": CONTENT_SECURITY_POLICY,
        "X-Content-Type-Options": "nosniff",
      },
    });
  };
}
