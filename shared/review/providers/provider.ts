import type { ReviewStep } from "../../contract/explanation.ts";
import type { Endpoint } from "../endpoint.ts";
import type { Prompt } from "../prompt.ts";

/** A verdict takes about fifty, but a reasoning model's thoughts count against the same limit. */
export const MAX_OUTPUT_TOKENS = 4_096;
const MAX_REPLY_BYTES = 1024 * 1024;

export interface Reply {
  text: string;
  ending: "complete" | "refused" | "cut-off" | "prompt-cut" | "other";
  tokens?: ReviewStep["tokens"];
}

/** One attempt, with no retry. Throws the SDK's errors. */
export type Provider = (endpoint: Endpoint, model: string, prompt: Prompt, signal: AbortSignal) => Promise<Reply>;

interface ClientOptions {
  baseURL: string;
  apiKey: string;
  logLevel: "off";
  maxRetries: number;
  timeout: number;
  fetch: typeof fetch;
}

/** The same for both SDKs. Each option that is left out would be read from the environment or a credential file. */
export function clientOptions(baseURL: string, headers: Record<string, string>, signal: AbortSignal): ClientOptions {
  return {
    baseURL,
    // The real key goes in with the other headers, so that the SDK cannot put it in an error.
    apiKey: "unused",
    logLevel: "off",
    // The SDKs sleep for as long as Retry-After says, deaf to the signal, and their own time-out ends at the headers.
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    fetch: confinedFetch(headers, signal),
  };
}

/**
 * Sends our headers alone, since no option stops the SDKs adding those of OPENAI_CUSTOM_HEADERS and its kin.
 * Follows no redirect, since fetch would carry the request and `x-api-key` to the other host.
 */
function confinedFetch(headers: Record<string, string>, signal: AbortSignal): typeof fetch {
  return async (url, init) => {
    const response = await fetch(url, {
      method: init?.method,
      body: init?.body,
      headers: {
        accept: "application/json",
        "content-type": "application/json",
        "user-agent": "gatehouse",
        ...headers,
      },
      redirect: "manual",
      signal,
    });
    let bytes = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        bytes += chunk.length;
        if (bytes > MAX_REPLY_BYTES) throw new RangeError("The reply is too long.");
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(limit), response);
  };
}

export function countTokens(input: unknown, output: unknown): Reply["tokens"] {
  return typeof input === "number" && typeof output === "number" ? { input, output } : undefined;
}
