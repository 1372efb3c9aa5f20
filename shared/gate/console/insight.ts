import { previewRequest } from "../preview/preview.ts";
import { replayOnLog } from "../report/replay.ts";
import { makeReport } from "../report/report.ts";
import type { ConsoleContext, Handlers } from "./context.ts";

export function insightHandlers({ gate }: ConsoleContext): Handlers<"getReport" | "replayGrants" | "preview"> {
  return {
    getReport: (period) => makeReport(gate, period),
    replayGrants: ({ grants, since, until }) => replayOnLog(gate, grants, { since, until }),
    preview({ id }) {
      const ticket = gate.queue.find(id);
      if (!ticket) throw new Error("That request no longer waits.");
      // The disk may have changed since the request was decided.
      return previewRequest(ticket.request, { ...ticket.situation, machine: gate.machine() });
    },
  };
}
