import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { ConsoleReply } from "../contract/console-api.ts";
import { LIMITS } from "../contract/limits.ts";
import { messageOf } from "../contract/result.ts";
import type { ConsoleService } from "../gate/gate-api.ts";
import { type PageFile, readPageFiles } from "./page-files.ts";

const LOOPBACK = "127.0.0.1";

/** Any port, since `ssh -L` and containers forward another one. DNS rebinding needs a name of its own. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

const HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-store",
};

export interface ConsoleServerOptions {
  /** The built page. */
  pageFolder: string;
  /** Any free one, if absent. */
  port?: number;
}

export interface ConsoleServer {
  /** Holds the token, which is kept nowhere else. */
  url: string;
  close(): Promise<void>;
}

/** Serves the console to a browser on this machine. */
export async function serveConsole(service: ConsoleService, options: ConsoleServerOptions): Promise<ConsoleServer> {
  const token = randomBytes(32).toString("base64url");
  const page = readPageFiles(options.pageFolder);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { host = "", origin = `http://${host}` } = request.headers;
    if (!LOOPBACK_HOST.test(host)) return refuse(response, 403, "The console answers only on a loopback address.");
    if (origin !== `http://${host}`) return refuse(response, 403, "The console answers only its own page.");

    const [path = ""] = (request.url ?? "").split("?", 1);
    if (!path.startsWith("/api/")) return sendFile(response, page.get(path));
    if (!isSame(request.headers.authorization ?? "", `Bearer ${token}`)) {
      return refuse(response, 401, "The token is missing or wrong. Open the address that `gatehouse serve` printed.");
    }
    if (path === "/api/events" && request.method === "GET") return streamEvents(response, service);
    if (request.method !== "POST") return refuse(response, 405, "Console methods take POST.");
    return callMethod(request, response, (input) => service.call(path.slice("/api/".length), input));
  }

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    route(request, response).catch(() => response.destroy());
  });
  await once(server.listen(options.port ?? 0, LOOPBACK), "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE" ? new Error(`Port ${options.port} is in use. Choose another one.`) : error;
  });

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/#token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

function sendFile(response: ServerResponse, file: PageFile | undefined): void {
  if (!file) return refuse(response, 404, "There is no such page.");
  response.writeHead(200, { "Content-Type": file.type }).end(file.content);
}

function streamEvents(response: ServerResponse, service: ConsoleService): void {
  response.writeHead(200, { "Content-Type": "application/x-ndjson" }).flushHeaders();
  const unsubscribe = service.subscribe((event) => {
    // A page that has stopped reading is dropped. It pulls everything again when it reconnects.
    if (response.writableLength > LIMITS.commandBytes) response.destroy();
    else response.write(`${JSON.stringify(event)}\n`);
  });
  response.once("close", unsubscribe);
}

async function callMethod(
  request: IncomingMessage,
  response: ServerResponse,
  call: (input: unknown) => Promise<ConsoleReply>,
): Promise<void> {
  if (request.headers["transfer-encoding"]) return refuse(response, 411, "The body needs a Content-Length.");
  const length = Number(request.headers["content-length"] ?? 0);
  if (length > LIMITS.requestBytes) {
    return refuse(response, 413, `The input is larger than ${LIMITS.requestBytes / 2 ** 20} MiB.`);
  }
  let input: unknown;
  try {
    input = length > 0 ? await json(request) : undefined;
  } catch (error) {
    return refuse(response, 400, `The input is not JSON: ${messageOf(error)}`);
  }
  sendReply(response, 200, await call(input));
}

function refuse(response: ServerResponse, status: number, message: string): void {
  sendReply(response, status, { ok: false, message });
}

function sendReply(response: ServerResponse, status: number, reply: ConsoleReply): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(reply));
}

function isSame(given: string, secret: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(secret)];
  return left.length === right.length && timingSafeEqual(left, right);
}
