import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { visibleLine } from "../../shared/contract/visible-text.ts";
import { call, refreshStatus, useStatus } from "../gate/gate-store.ts";
import { useAction } from "../gate/use-action.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Input } from "../ui/controls.tsx";
import { ErrorNotice } from "../ui/feedback.tsx";
import { Capped } from "../ui/layout.tsx";
import { Code } from "../ui/text.tsx";

interface CommandListProps {
  name: "allowedCommands" | "deniedCommands";
  label: string;
  hint: string;
  example: string;
}

export function CommandList({ name, label, hint, example }: CommandListProps): ReactNode {
  const entries = useStatus().settings[name];
  const [draft, setDraft] = useState("");
  const action = useAction();

  async function save(next: string[]): Promise<void> {
    await call("updateSettings", { [name]: [...new Set(next)] });
    await refreshStatus();
  }

  async function add(): Promise<void> {
    await save([...entries, draft.trim()]);
    setDraft((typed) => (typed === draft ? "" : typed));
  }

  return (
    <form
      className="command-list"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft.trim()) action.run(add);
      }}
    >
      <div className="setting-text">
        <strong>{label}</strong>
        <p className="hint">{hint}</p>
      </div>
      {entries.length > 0 && (
        <Capped items={entries} first={40}>
          {(shown) => (
            <ul className="row wrap" aria-label={label}>
              {shown.map((entry, index) => (
                <li key={index} className="chip">
                  <Code text={entry} />
                  <IconButton
                    label={`Remove ${visibleLine(entry)}`}
                    icon={X}
                    onClick={() => action.run(() => save(entries.filter((other) => other !== entry)))}
                  />
                </li>
              ))}
            </ul>
          )}
        </Capped>
      )}
      <div className="row">
        <Input
          mono
          aria-label={`Add to ${label.toLowerCase()}`}
          placeholder={`For example: ${example}`}
          value={draft}
          onChange={setDraft}
        />
        <Button type="submit" disabled={!draft.trim()}>
          Add
        </Button>
      </div>
      <ErrorNotice error={action.error} />
    </form>
  );
}
