import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { describeGrantRule, type GrantScope } from "../../shared/contract/grant.ts";
import type { GrantProposal, Replay, Report } from "../../shared/contract/report.ts";
import { visibleLine } from "../../shared/contract/visible-text.ts";
import { call } from "../gate/gate-store.ts";
import { useAction } from "../gate/use-action.ts";
import { scoped } from "../grants/grant-choices.ts";
import { ReplayView } from "../grants/replay-view.tsx";
import { Button } from "../ui/button.tsx";
import { type Choice, Select } from "../ui/controls.tsx";
import { Badge, ErrorNotice } from "../ui/feedback.tsx";
import { formatNumber, projectName } from "../ui/format.ts";
import { Capped, Section } from "../ui/layout.tsx";
import { Code } from "../ui/text.tsx";

export function Proposals({ report }: { report: Report }): ReactNode {
  if (report.proposals.length === 0) return null;
  return (
    <Section
      title="Proposed grants"
      note="The narrowest rules that would have cleared the most, replayed on this period's log."
    >
      <Capped items={report.proposals} first={6}>
        {(proposals) => (
          <div className="card divided">
            {proposals.map((proposal) => (
              <Proposal key={JSON.stringify(proposal.grant)} proposal={proposal} report={report} />
            ))}
          </div>
        )}
      </Capped>
    </Section>
  );
}

function Proposal({ proposal, report: { since, until } }: { proposal: GrantProposal; report: Report }): ReactNode {
  const proposed = proposal.grant;
  const [scope, setScope] = useState(proposed.scope);
  const [replays, setReplays] = useState<Partial<Record<GrantScope, Replay>>>({ [proposed.scope]: proposal.replay });
  const [savedIds, setSavedIds] = useState<string[]>();
  const replaying = useAction();
  const saving = useAction();
  const rule = describeGrantRule(proposed.rule);

  const scopes: Choice<GrantScope>[] = [
    ...(proposed.session ? [{ value: "session", label: "In that session" } as const] : []),
    ...(proposed.workspace ? [{ value: "project", label: `In ${projectName(proposed.workspace)}` } as const] : []),
    { value: "everywhere", label: "Everywhere" },
  ];

  function changeScope(next: GrantScope): void {
    setScope(next);
    if (replays[next]) return;
    replaying.run(async () => {
      const replay = await call("replayGrants", { grants: [{ ...proposed, ...scoped(next, proposed) }], since, until });
      setReplays((known) => ({ ...known, [next]: replay }));
    });
  }

  async function save(): Promise<void> {
    const grants = await call("addGrants", { grants: [{ ...proposed, ...scoped(scope, proposed) }] });
    setSavedIds(grants.map(({ id }) => id));
  }

  async function undo(ids: string[]): Promise<void> {
    await call("revokeGrants", { ids });
    setSavedIds(undefined);
  }

  return (
    <article className="proposal" aria-label={visibleLine(rule.slice(0, 200))}>
      <span className="times">{formatNumber(proposal.count)}×</span>
      <div className="proposal-text">
        <Code text={rule} limit={Infinity} />
        <ReplayView replay={replays[scope]} error={replays[scope] ? undefined : replaying.error} />
        <ErrorNotice error={saving.error} />
      </div>
      <div className="row proposal-actions">
        {savedIds ? (
          <Badge tone="good" icon={Check}>
            Saved
          </Badge>
        ) : (
          <Select label="Scope" value={scope} choices={scopes} onChange={changeScope} />
        )}
        <Button
          variant={savedIds && "quiet"}
          disabled={!replays[scope]}
          onClick={(event) => event.detail <= 1 && saving.run(savedIds ? () => undo(savedIds) : save)}
        >
          {savedIds ? "Undo" : "Save grant"}
        </Button>
      </div>
    </article>
  );
}
