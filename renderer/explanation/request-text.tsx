import type { ReactNode } from "react";
import type { PartExplanation } from "../../shared/contract/explanation.ts";
import { type GateRequest, subjectOf } from "../../shared/contract/request.ts";
import { visibleJson } from "../../shared/contract/visible-text.ts";
import type { Span } from "../ui/text-rows.ts";
import { TextBlock } from "../ui/text-block.tsx";

function undecidedSpans(command: string, parts: readonly PartExplanation[]): Span[] {
  return parts
    .flatMap(({ outcome, span }) => (outcome !== "approved" && span && span.end <= command.length ? [span] : []))
    .toSorted((first, second) => first.start - second.start);
}

/** The request itself, whole: a command with the parts that need a decision marked, paths, an address or a tool call. */
export function RequestText({
  request,
  parts,
}: {
  request: GateRequest;
  parts: readonly PartExplanation[];
}): ReactNode {
  switch (request.kind) {
    case "exec":
      return <TextBlock label="Command" text={request.command} marks={undecidedSpans(request.command, parts)} />;
    case "network":
      return <TextBlock label="Address" text={subjectOf(request)} />;
    case "tool":
      return <TextBlock label="Tool and input" text={`${request.name} ${visibleJson(request.input, 2)}`} />;
    default: {
      const lines = [
        ...request.paths.map((path) => `${request.kind} ${path}`),
        ...(request.deletes ?? []).map((path) => `delete ${path}`),
      ];
      return <TextBlock label="Paths" text={lines.map((line) => line.replaceAll("\n", "\\n")).join("\n")} />;
    }
  }
}
