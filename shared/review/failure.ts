import { quote, type Endpoint } from "./endpoint.ts";

const RETRY_MILLISECONDS = 300;
const MISSING_MODEL =
  /model.{0,120}(?:not (?:found|exist|supported|available)|unknown|invalid)|(?:unknown|invalid|valid|such) model/i;

/** Why a call brought no reply. */
export interface Failure {
  /** `timeout` and `down` touch the whole endpoint, `missing` and `busy` one model, and `rejected` one request. */
  kind: "timeout" | "down" | "missing" | "busy" | "rejected";
  reason: string;
  /** Set when another attempt may succeed. */
  retryAfterMilliseconds?: number;
}

/** What the errors of both SDKs have in common. */
interface SdkError {
  status?: number;
  headers?: Headers;
  error?: { message?: unknown; error?: { message?: unknown } } | string;
  code?: unknown;
  cause?: SdkError;
}

function retryDelay(headers: Headers | undefined): number {
  const header = headers?.get("retry-after");
  if (!header) return RETRY_MILLISECONDS;
  return Math.max(0, /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}

function connectionCode(error: SdkError | undefined): string | undefined {
  return error && (typeof error.code === "string" ? error.code : connectionCode(error.cause));
}

export function describeFailure(thrown: unknown, endpoint: Endpoint, model: string): Failure {
  const { host } = endpoint.url;
  const { status, headers, error, cause } = thrown as SdkError;
  if (status === undefined) {
    const code = connectionCode(cause);
    const retryAfterMilliseconds = RETRY_MILLISECONDS;
    return code && code !== "UND_ERR_SOCKET"
      ? { kind: "down", reason: `${host} could not be reached (${code}).`, retryAfterMilliseconds }
      : { kind: "busy", reason: `${host} sent no whole reply in this provider's format.`, retryAfterMilliseconds };
  }
  if (status === 401) return { kind: "down", reason: `${host} refused access (401). ${endpoint.keyAdvice}` };
  if (status < 400) {
    return { kind: "down", reason: `${host} redirects (${status}), which is not followed. Check the base URL.` };
  }

  const message = typeof error === "string" ? error : (error?.message ?? error?.error?.message);
  const said = typeof message === "string" ? quote(message, endpoint) : "";
  const detail = said ? `(${status}: ${said})` : `(${status})`;
  if (status === 403) return { kind: "missing", reason: `${host} gives no access to ${model} ${detail}.` };
  if (status === 404 || (status === 400 && MISSING_MODEL.test(said))) {
    return { kind: "missing", reason: `${host} has no model ${model}, or the base URL is wrong ${detail}.` };
  }
  if (status === 408 || status === 409 || status === 429 || status >= 500) {
    const trouble = status === 429 ? "is limiting requests" : "failed";
    return { kind: "busy", reason: `${host} ${trouble} ${detail}.`, retryAfterMilliseconds: retryDelay(headers) };
  }
  return { kind: "rejected", reason: `${host} rejected the request ${detail}.` };
}
