import type { ConsoleApi, ConsoleMethod, ConsoleOutput } from "../shared/contract/console-api.ts";
import type { ConsoleService } from "../shared/gate/gate-api.ts";

/** The console API with its types. The tray goes through it too, so it can do nothing that the page cannot. */
export type CallConsole = <Method extends ConsoleMethod>(
  method: Method,
  ...input: Parameters<ConsoleApi[Method]>
) => Promise<ConsoleOutput<Method>>;

export function typedCalls(service: ConsoleService): CallConsole {
  return async (method, ...[input]) => {
    const reply = await service.call(method, input);
    if (!reply.ok) throw new Error(reply.message);
    return reply.value as ConsoleOutput<typeof method>;
  };
}
