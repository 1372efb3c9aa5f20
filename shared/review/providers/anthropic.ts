import Anthropic from "@anthropic-ai/sdk";
import { clientOptions, countTokens, MAX_OUTPUT_TOKENS, type Provider, type Reply } from "./provider.ts";

/** The version that the SDK's types describe. A test holds the two together. */
const API_VERSION = "2026-10-21";
const ENDINGS: Record<string, Reply["ending"]> = {
  end_turn: "complete",
  max_tokens: "cut-off",
  model_context_window_exceeded: "cut-off",
  refusal: "refused",
};

export const complete: Provider = async ({ url, key }, model, prompt, signal) => {
  // The SDK adds /v1 itself, and people used to OpenAI's addresses write it too.
  const baseUrl = url.href.replace(/\/v1\/?$/, "");
  const headers: Record<string, string> = { "anthropic-version": API_VERSION };
  if (key) headers.authorization = `Bearer ${key}`;
  // Servers that copy the API often know only its older header.
  if (key && url.hostname !== "api.anthropic.com") headers["x-api-key"] = key;
  const client = new Anthropic({ ...clientOptions(baseUrl, headers, signal), openTelemetry: false });
  const body: Anthropic.MessageCreateParamsNonStreaming = {
    model,
    max_tokens: MAX_OUTPUT_TOKENS,
    system: prompt.system,
    messages: [{ role: "user", content: prompt.user }],
  };
  // `messages.create` warns of ageing models on standard error, which an agent may read as its hook's answer.
  const { content, stop_reason, usage } = await client.post<Anthropic.Message>("/v1/messages", { body });
  return {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    ending: ENDINGS[stop_reason ?? ""] ?? "other",
    tokens: countTokens(usage?.input_tokens, usage?.output_tokens),
  };
};
