import { useEffect, useState } from "react";
import type {
  ConsoleApi,
  ConsoleInput,
  ConsoleMethod,
  ConsoleOutput,
  ConsoleTopic,
} from "../../shared/contract/console-api.ts";
import { messageOf } from "../../shared/contract/result.ts";
import { coalesce } from "./coalesce.ts";
import { call, useGate } from "./gate-store.ts";

export interface Query<Data, Input = unknown> {
  /** The last answer. It stays while a newer one is on its way. */
  data?: Data;
  /** The input that `data` answers. */
  input?: Input;
  error?: string;
  /** `data` or `error` answers the present input, not an earlier one. */
  current: boolean;
  reload(): Promise<void>;
}

type Answer<Data, Input> = Pick<Query<Data, Input>, "data" | "input" | "error"> & { key?: string };

/** Asks one question at a time, and always the newest next. */
function createLoader<Method extends ConsoleMethod>(
  method: Method,
  onAnswer: (answer: Answer<ConsoleOutput<Method>, ConsoleInput<Method>>) => void,
): (key: string) => Promise<void> {
  let newestKey = "";
  const load = coalesce(async () => {
    const key = newestKey;
    const { input } = JSON.parse(key) as { input: ConsoleInput<Method> };
    try {
      onAnswer({ key, input, data: await call(method, ...([input] as Parameters<ConsoleApi[Method]>)) });
    } catch (error) {
      onAnswer({ key, error: messageOf(error) });
    }
  });
  return (key) => {
    newestKey = key;
    return load();
  };
}

/** Calls a method, and again when its input or one of `topics` changes. */
export function useQuery<Method extends ConsoleMethod>(
  method: Method,
  input: ConsoleInput<Method>,
  topics: readonly ConsoleTopic[] = [],
): Query<ConsoleOutput<Method>, ConsoleInput<Method>> {
  const [answer, setAnswer] = useState<Answer<ConsoleOutput<Method>, ConsoleInput<Method>>>({});
  const [load] = useState(() => createLoader(method, setAnswer));
  const key = JSON.stringify({ input });
  const revision = useGate((state) => topics.reduce((sum, topic) => sum + state.revisions[topic], 0));
  useEffect(() => void load(key), [load, key, revision]);
  return { ...answer, current: answer.key === key, reload: () => load(key) };
}
