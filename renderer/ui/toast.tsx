import { CircleAlert, X } from "lucide-react";
import { Toast } from "radix-ui";
import type { ReactNode } from "react";
import { create } from "zustand";
import { messageOf } from "../../shared/contract/result.ts";
import { Button, IconButton } from "./button.tsx";
import { Text } from "./text.tsx";
import { useShortcuts } from "./use-shortcuts.ts";

interface Message {
  text: string;
  failed?: boolean;
  undo?(): Promise<unknown>;
}

const useToast = create<{ serial: number; message?: Message }>(() => ({ serial: 0 }));

export function showToast(message: Message): void {
  useToast.setState(({ serial }) => ({ serial: serial + 1, message }));
}

export function showFailure(error: unknown): void {
  showToast({ text: messageOf(error), failed: true });
}

function dismiss(): void {
  useToast.setState({ message: undefined });
}

export function Toasts(): ReactNode {
  const { serial, message } = useToast();
  function undo(): void {
    dismiss();
    message?.undo?.().catch(showFailure);
  }
  useShortcuts({ "Mod+z": undo });
  return (
    <Toast.Provider>
      {message && (
        <Toast.Root
          key={serial}
          className="toast"
          duration={message.undo || message.failed ? 15_000 : 4000}
          onOpenChange={dismiss}
        >
          {message.failed && <CircleAlert data-tone="bad" />}
          <Toast.Description className="grow">
            <Text text={message.text} />
          </Toast.Description>
          {message.undo && <Button onClick={undo}>Undo</Button>}
          <IconButton label="Dismiss" icon={X} onClick={dismiss} />
        </Toast.Root>
      )}
      <Toast.Viewport className="toasts" />
    </Toast.Provider>
  );
}
