import { ChevronRight, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { DangerGroup, DenialLoop, ReportSection, RequestGroup } from "../../shared/contract/report.ts";
import { showScreen } from "../app/navigation.ts";
import { RuleId } from "../explanation/part-list.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";
import { agentName, formatNumber, plural, projectName, shortSession } from "../ui/format.ts";
import { Capped, Section } from "../ui/layout.tsx";
import { Code, Text } from "../ui/text.tsx";
import { Timeline } from "./timeline.tsx";

interface Opens {
  onOpen(entryId: string): void;
}

interface GroupListProps<Group> extends Opens {
  groups: Group[];
  className?: string;
  detail?(group: NoInfer<Group>): ReactNode;
  source?(group: NoInfer<Group>): string;
}

/** Counted requests, each of which opens its latest decision. */
function GroupList<Group extends RequestGroup>(props: GroupListProps<Group>): ReactNode {
  const { groups, className = "card divided", detail, source, onOpen } = props;
  return (
    <Capped items={groups} first={6}>
      {(shown) => (
        <ul className={className}>
          {shown.map((group, index) => (
            <li key={index}>
              <button type="button" className="request-group" onClick={() => onOpen(group.entryId)}>
                <span className="times">{formatNumber(group.count)}×</span>
                <span className="request-group-text">
                  <Code text={group.subject} limit={200} line />
                  {detail && <span className="hint">{detail(group)}</span>}
                </span>
                {source && (
                  <span className="hint wide-only">
                    <Text text={source(group)} limit={60} line />
                  </span>
                )}
                <ChevronRight />
              </button>
            </li>
          ))}
        </ul>
      )}
    </Capped>
  );
}

function sourceOf({ agent, workspace }: { agent?: string; workspace?: string }): string {
  return `${agentName(agent)} · ${projectName(workspace)}`;
}

export function Dangers({ dangers, onOpen }: Opens & { dangers: DangerGroup[] }): ReactNode {
  if (dangers.length === 0) {
    return (
      <Notice tone="good" icon={ShieldCheck}>
        No danger was stopped in this period.
      </Notice>
    );
  }
  return (
    <Section title="Dangers" note="Read these first. No grant is ever proposed for one.">
      <GroupList
        className="card divided dangers"
        groups={dangers}
        source={sourceOf}
        onOpen={onOpen}
        detail={({ reason, rule }) => (
          <>
            <Text text={reason} /> <RuleId id={rule} />
          </>
        )}
      />
    </Section>
  );
}

export function Loops({ loops, onOpen }: Opens & { loops: DenialLoop[] }): ReactNode {
  if (loops.length === 0) return null;
  return (
    <Section title="Loops" note="Sessions that kept sending one denied request.">
      <GroupList
        groups={loops}
        source={(loop) => `${sourceOf(loop)} · ${shortSession(loop.session)}`}
        onOpen={onOpen}
      />
    </Section>
  );
}

export function Ungrantable({ groups, onOpen }: Opens & { groups: RequestGroup[] }): ReactNode {
  if (groups.length === 0) return null;
  return (
    <Section
      title="No grant fits"
      note="Unapproved, but no safe rule describes them. Code in a heredoc is the usual case."
    >
      <GroupList groups={groups} onOpen={onOpen} />
    </Section>
  );
}

export function AgentSections({ sections, onOpen }: Opens & { sections: ReportSection[] }): ReactNode {
  return (
    <Section title="By agent and project">
      <Capped items={sections} first={10}>
        {(shown) => shown.map((section, index) => <AgentSection key={index} section={section} onOpen={onOpen} />)}
      </Capped>
    </Section>
  );
}

function AgentSection({ section, onOpen }: Opens & { section: ReportSection }): ReactNode {
  const { agent, workspace, sessions, allowed, denied, errors } = section;
  const columns = [
    [`${formatNumber(allowed)} ran`, section.ran],
    [`${formatNumber(denied)} denied${errors > 0 ? `, ${plural(errors, "error")}` : ""}`, section.stopped],
  ] as const;
  return (
    <div className="card agent-section">
      <div className="agent-section-head row wrap">
        <h3>
          <Text text={sourceOf(section)} limit={100} />
        </h3>
        <span className="hint grow">{plural(sessions, "session")}</span>
        <Button variant="link" onClick={() => showScreen("activity", { logFilter: { agent, workspace } })}>
          Open in Activity
        </Button>
      </div>
      <Timeline bars={section.timeline} />
      {columns.map(([title, groups]) => (
        <div key={title} className="agent-section-column">
          <p className="field-label">{title}</p>
          <GroupList className="compact" groups={groups} onOpen={onOpen} />
        </div>
      ))}
    </div>
  );
}
