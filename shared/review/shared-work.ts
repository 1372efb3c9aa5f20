interface Job<Result> {
  result: Promise<Result>;
  controller: AbortController;
  waiters: number;
}

/** Runs `work` once for all who wait on the same key. `joined` is true for all but the first. */
export type SharedWork<Result> = (
  key: string,
  work: (signal: AbortSignal) => Promise<Result>,
  signal?: AbortSignal,
) => Promise<{ result: Result; joined: boolean }>;

/** A caller that aborts leaves at once. The work itself stops only when nobody is left. */
export function createSharedWork<Result>(): SharedWork<Result> {
  const jobs = new Map<string, Job<Result>>();
  return async (key, work, signal) => {
    signal?.throwIfAborted();
    const running = jobs.get(key);
    const controller = running?.controller ?? new AbortController();
    const job = running ?? { result: work(controller.signal), controller, waiters: 0 };
    jobs.set(key, job);
    job.waiters += 1;
    try {
      const result = await new Promise<Result>((resolve, reject) => {
        signal?.addEventListener("abort", reject, { signal: controller.signal });
        job.result.then(resolve, reject);
      });
      return { result, joined: running !== undefined };
    } finally {
      job.waiters -= 1;
      if (job.waiters === 0) {
        jobs.delete(key);
        controller.abort();
      }
    }
  };
}
