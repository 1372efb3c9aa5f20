/**
 * Runs `task` one at a time, and folds all calls made during a run into one further run.
 * A call's promise settles after a run that began no earlier than the call.
 */
export function coalesce(task: () => Promise<void>): () => Promise<void> {
  let latest = Promise.resolve();
  let queued = false;
  const run = (): Promise<void> => {
    queued = false;
    return task();
  };
  return () => {
    if (!queued) latest = latest.then(run, run);
    queued = true;
    return latest;
  };
}
