import { type ReactNode, useState } from "react";
import { call, useStatus } from "../gate/gate-store.ts";
import { useAction } from "../gate/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Field, Input, Segmented } from "../ui/controls.tsx";
import { Notice } from "../ui/feedback.tsx";
import { formatDuration, MINUTE } from "../ui/format.ts";
import { Modal } from "../ui/modal.tsx";
import { useNow } from "../ui/use-time.ts";
import { nextTime } from "./next-time.ts";

const ENDINGS = [
  { value: "return", label: "I return" },
  { value: "time", label: "A set time" },
] as const;

export function AwayDialog({ onClose }: { onClose(): void }): ReactNode {
  const { host, settings } = useStatus();
  const [ending, setEnding] = useState<"return" | "time">("return");
  const [clock, setClock] = useState("08:00");
  const now = useNow(MINUTE);
  const action = useAction();

  async function start(): Promise<void> {
    await call("startAway", ending === "time" ? { until: nextTime(clock, Date.now()) } : {});
    onClose();
  }

  return (
    <Modal
      title="Go away"
      error={action.error}
      onSubmit={() => action.run(start)}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Start
          </Button>
        </>
      }
    >
      <p>
        Agents keep working and nothing waits for you, not even what is in the inbox now. What your rules approve runs;
        the rest is denied, with a reason the agent can act on. Afterwards your settings return and a report is ready.
      </p>
      <Field label="Until">
        <div className="row wrap">
          <Segmented label="Until" value={ending} choices={ENDINGS} onChange={setEnding} />
          {ending === "time" && (
            <>
              <Input type="time" aria-label="Time" required value={clock} onChange={setClock} />
              {clock && <span className="muted">in {formatDuration(nextTime(clock, now) - now)}</span>}
            </>
          )}
        </div>
      </Field>
      <p className="hint">
        {host === "desktop"
          ? "The machine is kept awake meanwhile."
          : "Only the desktop app keeps the machine awake. Make sure that this one will not sleep."}
      </p>
      {!settings.autoApprovalEnabled && (
        <Notice tone="warn">Auto-approval is off, so every request would be denied.</Notice>
      )}
    </Modal>
  );
}
