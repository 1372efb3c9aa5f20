import { call, useGate } from "../gate/gate-store.ts";
import { showScreen, usePlace } from "./navigation.ts";

async function isFirstStart(): Promise<boolean> {
  const [status, log] = await Promise.all([call("getStatus"), call("queryLog", { filter: {}, offset: 0, limit: 1 })]);
  if (status.waitingCount > 0 || log.total > 0) return false;
  return (await call("listAgents")).every((agent) => !agent.connected);
}

/** A new user is led to Agents, and on to the inbox by the first request. */
export async function openFirstScreen(): Promise<void> {
  useGate.subscribe(({ waiting }) => {
    const { screen, provisional } = usePlace.getState();
    if (waiting?.length && (provisional || !screen)) showScreen("inbox");
  });
  const firstStart = await isFirstStart().catch(() => false);
  if (!usePlace.getState().screen) showScreen(firstStart ? "agents" : "inbox", { provisional: firstStart });
}
