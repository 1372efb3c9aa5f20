import type { ReactNode } from "react";
import { Section } from "../ui/layout.tsx";
import { Modal } from "../ui/modal.tsx";
import { MODIFIER_KEY } from "../ui/use-shortcuts.ts";

const SHORTCUTS: Record<string, Record<string, string[]>> = {
  Inbox: {
    "Next or previous request": ["J", "K"],
    Approve: [`${MODIFIER_KEY} ↵`],
    "Write feedback, then decline with Enter": ["D"],
    "Choose the scope, with the arrow keys": ["S"],
    "Answer like requests together": ["L"],
  },
  "Activity and grants": {
    Search: ["/"],
    "Next or previous decision": ["J", "K"],
    "Open the decision": ["↵"],
    "Add a grant": ["N"],
    "Undo a revocation": [`${MODIFIER_KEY} Z`],
  },
  Everywhere: {
    "Go to a screen": ["1 – 7"],
    "Go away": ["A"],
    "Leave a field, or close a dialog": ["Esc"],
    "This list": ["?"],
  },
};

export function ShortcutsDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Modal title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(SHORTCUTS).map(([title, shortcuts]) => (
        <Section key={title} title={title} minor>
          <dl className="shortcuts">
            {Object.entries(shortcuts).map(([action, keys]) => (
              <div key={action} className="row">
                <dt className="grow">{action}</dt>
                {keys.map((key) => (
                  <dd key={key}>
                    <kbd>{key}</kbd>
                  </dd>
                ))}
              </div>
            ))}
          </dl>
        </Section>
      ))}
    </Modal>
  );
}
