import "./inbox.css";
import { ChevronDown, ChevronUp, Inbox } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { WaitingRequest } from "../../shared/contract/queue.ts";
import { postureOf } from "../app/posture.ts";
import { refreshWaiting, useGate, useStatus } from "../gate/gate-store.ts";
import { IconButton } from "../ui/button.tsx";
import { Empty, Failure, Loading } from "../ui/feedback.tsx";
import { formatNumber } from "../ui/format.ts";
import { Screen } from "../ui/layout.tsx";
import { useShortcuts } from "../ui/use-shortcuts.ts";
import { QueueList } from "./queue-list.tsx";
import { groupBySession, keepPlace } from "./queue.ts";
import { RequestDialog } from "./request-dialog.tsx";

export function InboxScreen(): ReactNode {
  const status = useStatus();
  const waiting = useGate((state) => state.waiting);
  const error = useGate((state) => state.waitingError);
  if (waiting?.length) return <Queue waiting={waiting} />;
  return (
    <Screen title="Inbox">
      {error ? (
        <Failure error={error} onRetry={refreshWaiting} />
      ) : waiting ? (
        <Empty icon={Inbox} title="Nothing is waiting">
          {postureOf(status).meaning}
        </Empty>
      ) : (
        <Loading />
      )}
    </Screen>
  );
}

function Queue({ waiting }: { waiting: WaitingRequest[] }): ReactNode {
  const groups = useMemo(() => groupBySession(waiting), [waiting]);
  const ids = useMemo(() => groups.flat().map(({ id }) => id), [groups]);
  const [place, setPlace] = useState({ ids, shownId: ids[0] });
  if (place.ids !== ids) setPlace({ ids, shownId: keepPlace(place.shownId, place.ids, ids) });

  const shown = waiting.find(({ id }) => id === place.shownId);
  const position = shown ? ids.indexOf(shown.id) : 0;
  const show = (shownId: string | undefined): void => setPlace({ ids, shownId });
  const move = (by: number): void => show(ids[Math.min(Math.max(position + by, 0), ids.length - 1)]);
  useShortcuts({ j: () => move(1), k: () => move(-1) });

  const pager = (
    <>
      <span className="muted numeric">
        {formatNumber(position + 1)} of {formatNumber(ids.length)}
      </span>
      <IconButton label="Previous request" icon={ChevronUp} disabled={position === 0} onClick={() => move(-1)} />
      <IconButton
        label="Next request"
        icon={ChevronDown}
        disabled={position === ids.length - 1}
        onClick={() => move(1)}
      />
    </>
  );

  return (
    <Screen title="Inbox" actions={pager}>
      <div className="inbox">
        <QueueList groups={groups} shownId={shown?.id} onShow={show} onMove={move} />
        {shown && <RequestDialog key={shown.id} waiting={shown} all={waiting} />}
      </div>
    </Screen>
  );
}
