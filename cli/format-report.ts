import { describeGrantRule } from "../shared/contract/grant.ts";
import type { GrantProposal, Report, ReportSection, RequestGroup, Tally } from "../shared/contract/report.ts";
import { visibleLine } from "../shared/contract/visible-text.ts";
import { formatTime, paint, type Style } from "./terminal.ts";

const SUBJECT_LENGTH = 100;
const BARS = "▁▂▃▄▅▆▇█";

function tallyOf({ allowed, denied, errors }: Tally): string {
  return `${allowed} ran, ${denied} denied${errors > 0 ? `, ${errors} ended in an error` : ""}`;
}

function counted(count: number, subject: string): string {
  const line = visibleLine(subject);
  return `${String(count).padStart(6)}×  ${line.length > SUBJECT_LENGTH ? `${line.slice(0, SUBJECT_LENGTH)}…` : line}`;
}

function row({ count, subject }: RequestGroup): string {
  return counted(count, subject);
}

function detail(...texts: (string | undefined)[]): string {
  return paint("dim", `         ${visibleLine(texts.filter(Boolean).join(" · "))}`);
}

function block(heading: string, lines: readonly string[], style: Style = "bold"): string[] {
  return lines.length > 0 ? ["", paint(style, visibleLine(heading)), ...lines] : [];
}

function chart({ timeline }: Report, key: keyof Tally): string {
  const highest = Math.max(...timeline.map((bar) => bar[key]));
  return timeline
    .map((bar) => (bar[key] === 0 ? "·" : BARS[Math.ceil((bar[key] / highest) * BARS.length) - 1]))
    .join("");
}

function proposalLines({ grant, count, replay }: GrantProposal): string[] {
  return [
    counted(count, describeGrantRule(grant.rule)),
    detail(
      `would have let ${replay.allowedCount} through`,
      replay.stillStoppedCount > 0 ? `${replay.stillStoppedCount} would still be stopped` : undefined,
      replay.unreplayableCount > 0 ? `${replay.unreplayableCount} redacted, so not replayed` : undefined,
      grant.workspace ?? "everywhere",
    ),
  ];
}

function sectionLines(section: ReportSection): string[] {
  const list = (label: string, groups: RequestGroup[]): string[] =>
    groups.length > 0 ? [paint("dim", `  ${label}`), ...groups.map(row)] : [];
  const heading = `${section.agent} in ${section.workspace ?? "no project"}: ${tallyOf(section)}`;
  return block(heading, [...list("Ran most", section.ran), ...list("Stopped most", section.stopped)]);
}

export function formatReport(report: Report): string {
  const { since, until, dangers, proposals, ungrantable, unreplayableCount, loops, sections } = report;
  const period = `${formatTime(since)} to ${formatTime(until)}`;
  if (sections.length === 0) return `No decisions from ${period}.`;
  return [
    paint("bold", `${period}: ${tallyOf(report)}`),
    `  ran     ${chart(report, "allowed")}`,
    `  denied  ${chart(report, "denied")}`,
    ...block(
      "Dangers stopped",
      dangers.flatMap((each) => [row(each), detail(`${each.rule}: ${each.reason}`, each.agent, each.workspace)]),
      "red",
    ),
    ...block(
      "Grants that would make the next run quieter (save them in the console)",
      proposals.flatMap(proposalLines),
    ),
    ...block("Unapproved, and no grant can cover them", ungrantable.map(row)),
    ...(unreplayableCount > 0
      ? ["", `${unreplayableCount} stopped requests were redacted in the log, so they cannot be replayed.`]
      : []),
    ...block(
      "Sessions that looped on one denial",
      loops.flatMap((each) => [row(each), detail(each.agent, `session ${each.session}`, each.workspace)]),
    ),
    ...sections.flatMap(sectionLines),
  ].join("\n");
}
