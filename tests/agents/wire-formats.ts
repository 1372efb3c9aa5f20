/** The four model APIs that the agents speak, cut down to what a scripted conversation needs. */

export interface ToolCall {
  name: string;
  /** A string is the input of a free-form tool, such as Codex's apply_patch. */
  args: Record<string, unknown> | string;
}

export type NumberedCall = ToolCall & { id: string };

/** A request's body. Each format knows its own fields. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Body = Record<string, any>;

export interface WireFormat {
  path: RegExp;
  /** What the agent reports back, as pairs of call id and result. */
  resultsIn(body: Body): [string, unknown][];
  whole(text: string): object;
  /** Server-sent events that make the calls, or end the conversation if there are none. */
  stream(calls: NumberedCall[]): string[];
}

const FAREWELL = "Finished.";
let replies = 0;

const unnamed = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
const named = (type: string, data: object = {}) => `event: ${type}\n${unnamed({ type, ...data })}`;

const anthropicMessage = () => ({
  id: `msg_${++replies}`,
  type: "message",
  role: "assistant",
  model: "stand-in",
  content: [],
  usage: { input_tokens: 1, output_tokens: 1 },
});

function anthropicBlock(index: number, start: object, delta: object) {
  return [
    named("content_block_start", { index, content_block: start }),
    named("content_block_delta", { index, delta }),
    named("content_block_stop", { index }),
  ];
}

const anthropic: WireFormat = {
  path: /\/messages/,
  resultsIn: (body) =>
    body.messages
      .flatMap((message: Body) => message.content)
      .filter((block: Body) => block.type === "tool_result")
      .map((block: Body) => [block.tool_use_id, block.content]),
  whole: (text) => ({ ...anthropicMessage(), content: [{ type: "text", text }], stop_reason: "end_turn" }),
  stream: (calls) => [
    named("message_start", { message: anthropicMessage() }),
    ...calls.flatMap(({ id, name, args }, index) =>
      anthropicBlock(
        index,
        { type: "tool_use", id, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(args) },
      ),
    ),
    ...(calls.length ? [] : anthropicBlock(0, { type: "text", text: "" }, { type: "text_delta", text: FAREWELL })),
    named("message_delta", {
      delta: { stop_reason: calls.length ? "tool_use" : "end_turn" },
      usage: { output_tokens: 1 },
    }),
    named("message_stop"),
  ],
};

const responsesText = (text: string) => ({
  type: "message",
  role: "assistant",
  content: [{ type: "output_text", text }],
});

function responsesCall({ id, name, args }: NumberedCall) {
  return typeof args === "string"
    ? { type: "custom_tool_call", call_id: id, name, input: args }
    : { type: "function_call", call_id: id, name, arguments: JSON.stringify(args) };
}

const responses: WireFormat = {
  path: /\/responses/,
  resultsIn: (body) =>
    body.input.filter((item: Body) => "output" in item).map((item: Body) => [item.call_id, item.output]),
  whole: (text) => ({ output: [responsesText(text)] }),
  stream(calls) {
    const id = `resp_${++replies}`;
    const items = calls.length ? calls.map(responsesCall) : [responsesText(FAREWELL)];
    return [
      named("response.created", { response: { id } }),
      ...items.map((item) => named("response.output_item.done", { item })),
      named("response.completed", { response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } }),
    ];
  },
};

const geminiReply = (parts: object[]) => ({
  candidates: [{ finishReason: "STOP", content: { role: "model", parts } }],
  usageMetadata: { promptTokenCount: 1, totalTokenCount: 2 },
});

const gemini: WireFormat = {
  path: /generateContent/i,
  resultsIn: (body) =>
    body.contents
      .flatMap((content: Body) => content.parts)
      .filter((part: Body) => part.functionResponse)
      .map(({ functionResponse }: Body) => [functionResponse.id, functionResponse.response]),
  whole: (text) => geminiReply([{ text }]),
  stream: (calls) => [
    unnamed(geminiReply(calls.length ? calls.map((call) => ({ functionCall: call })) : [{ text: FAREWELL }])),
  ],
};

const chatReply = (object: string, choice: object) => ({
  id: "chat",
  object,
  created: 0,
  model: "stand-in",
  choices: [{ index: 0, ...choice }],
  usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
});

const chat: WireFormat = {
  path: /\/chat\/completions/,
  resultsIn: (body) =>
    body.messages
      .filter((message: Body) => message.role === "tool")
      .map((message: Body) => [message.tool_call_id, message.content]),
  whole: (content) => chatReply("chat.completion", { message: { role: "assistant", content }, finish_reason: "stop" }),
  stream(calls) {
    const toolCalls = calls.map(({ id, name, args }, index) => ({
      index,
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    const delta = { role: "assistant", ...(calls.length ? { tool_calls: toolCalls } : { content: FAREWELL }) };
    return [
      unnamed(chatReply("chat.completion.chunk", { delta })),
      unnamed(chatReply("chat.completion.chunk", { delta: {}, finish_reason: calls.length ? "tool_calls" : "stop" })),
      "data: [DONE]\n\n",
    ];
  },
};

export const WIRE_FORMATS = [anthropic, responses, gemini, chat];
