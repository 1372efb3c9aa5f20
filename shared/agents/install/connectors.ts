import type { AgentId } from "../../contract/agent.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import type { Connector } from "./connector.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";

export const CONNECTORS: Readonly<Record<AgentId, Connector>> = { claude, codex, gemini, opencode, copilot, cursor };
