import type { PersonAnswer } from "../../shared/contract/queue.ts";
import { call, refreshWaiting } from "../gate/gate-store.ts";
import { showToast } from "../ui/toast.tsx";

export async function sendAnswer(answer: PersonAnswer): Promise<void> {
  const { answered } = await call("answer", answer);
  if (answered.length === 0) showToast({ text: "That request was no longer waiting, so your answer was not used." });
  await refreshWaiting();
}
