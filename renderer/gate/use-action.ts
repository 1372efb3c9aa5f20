import { useState } from "react";
import { messageOf } from "../../shared/contract/result.ts";

interface Action {
  run(work: () => Promise<unknown>): void;
  busy: boolean;
  error?: string;
}

/** For a change whose failure is shown beside the form that asked for it. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  function run(work: () => Promise<unknown>): void {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, error: messageOf(error) }),
    );
  }
  return { ...state, run };
}
