import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { ReviewSettings } from "../../shared/contract/settings.ts";

type Provider = ReviewSettings["provider"];

export interface ReviewCall {
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  model: string;
  system: string;
  /** The user's prompts, the request and any scripts. */
  user: string;
}

export type StandInReply =
  | { verdict: "allow" | "ask" | "uncertain"; rule?: string; reason?: string }
  | { text: string; ending?: "cut-off" | "refused"; inputTokens?: number }
  | { status: number; message?: string; headers?: Record<string, string> }
  | { rawBody: string }
  | "hang"
  | "hang-in-body"
  | "cut-off-body";

export interface StandInReviewer {
  /** Ready to be the `review` setting. It names the models `light` and `main`, and no key. */
  settings: ReviewSettings;
  calls: ReviewCall[];
  close(): Promise<void>;
}

function completion(provider: Provider, reply: Extract<StandInReply, { text: string }>): object {
  const { text, ending, inputTokens = 100 } = reply;
  if (provider === "anthropic") {
    return {
      type: "message",
      role: "assistant",
      content: [{ type: "text", text }],
      stop_reason: ending ? { "cut-off": "max_tokens", refused: "refusal" }[ending] : "end_turn",
      usage: { input_tokens: inputTokens, output_tokens: 20 },
    };
  }
  const message = { role: "assistant", content: text, refusal: ending === "refused" ? "I cannot help." : null };
  return {
    object: "chat.completion",
    choices: [{ index: 0, message, finish_reason: ending === "cut-off" ? "length" : "stop" }],
    usage: { prompt_tokens: inputTokens, completion_tokens: 20 },
  };
}

function send(response: ServerResponse, provider: Provider, reply: StandInReply): void {
  response.setHeader("content-type", "application/json");
  if (reply === "hang") return;
  if (typeof reply === "string") {
    // A whole allow, but for the last byte of the body.
    const body = JSON.stringify(completion(provider, { text: '{"verdict":"allow","reason":"Harmless."}' }));
    response.writeHead(200, { "content-length": body.length + 1 });
    response.write(body, () => reply === "cut-off-body" && response.destroy());
  } else if ("status" in reply) {
    const error = { type: "api_error", message: reply.message ?? "Stand-in error" };
    response.writeHead(reply.status, reply.headers);
    response.end(JSON.stringify(provider === "anthropic" ? { type: "error", error } : { error }));
  } else if ("rawBody" in reply) {
    response.end(reply.rawBody);
  } else {
    const answer = "text" in reply ? reply : { text: JSON.stringify({ reason: "Stand-in verdict.", ...reply }) };
    response.end(JSON.stringify(completion(provider, answer)));
  }
}

/** A reviewing model on loopback, in either provider's wire format. */
export async function startStandInReviewer(
  provider: Provider,
  answer: (call: ReviewCall) => StandInReply | Promise<StandInReply>,
): Promise<StandInReviewer> {
  const calls: ReviewCall[] = [];
  const route = provider === "anthropic" ? "/v1/messages" : "/v1/chat/completions";
  const server = createServer(async (request, response) => {
    const body = (await json(request).catch(() => undefined)) as
      { model: string; system?: string; messages: { role: string; content: string }[] } | undefined;
    if (!body) return send(response, provider, { status: 400 });
    const said = (role: string): string => body.messages.find((message) => message.role === role)?.content ?? "";
    const { url: path = "", headers } = request;
    const call = { path, headers, body, model: body.model, system: body.system ?? said("system"), user: said("user") };
    calls.push(call);
    send(response, provider, path === route ? await answer(call) : { status: 404 });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const baseUrl = provider === "anthropic" ? origin : `${origin}/v1`;
  return {
    settings: { provider, baseUrl, lightModel: "light", mainModel: "main" },
    calls,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
