import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { IconButton } from "./button.tsx";
import { ErrorNotice } from "./feedback.tsx";

interface ModalProps {
  title: string;
  /** A sheet stands at the window's edge, at its full height. */
  shape?: "wide" | "sheet";
  actions?: ReactNode;
  error?: string;
  onSubmit?(): void;
  onClose(): void;
  children: ReactNode;
}

export function Modal({ title, shape, actions, error, onSubmit, onClose, children }: ModalProps): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  const [opener] = useState(() => document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        {/* Not Dialog.Overlay: it adds a style element, which the content security policy refuses. */}
        <div className="backdrop" data-shape={shape}>
          <Dialog.Content
            ref={content}
            className="modal"
            aria-describedby={undefined}
            onOpenAutoFocus={(event) => {
              // No button starts with the keyboard, so that a stray Enter confirms nothing.
              event.preventDefault();
              content.current?.focus();
            }}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <form
              onSubmit={(event) => {
                event.preventDefault();
                event.stopPropagation();
                onSubmit?.();
              }}
            >
              <div className="modal-head">
                <Dialog.Title>{title}</Dialog.Title>
                <IconButton label="Close" icon={X} onClick={onClose} />
              </div>
              <div className="modal-body stack">
                {children}
                <ErrorNotice error={error} />
              </div>
              {actions && <div className="modal-actions">{actions}</div>}
            </form>
          </Dialog.Content>
        </div>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
