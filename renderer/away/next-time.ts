/** The next moment at which the local clock reads `clock`, given as `HH:MM`. */
export function nextTime(clock: string, now: number): number {
  const [hours = NaN, minutes = NaN] = clock.split(":").map(Number);
  const time = new Date(now);
  time.setHours(hours, minutes, 0, 0);
  if (time.getTime() <= now) time.setDate(time.getDate() + 1);
  return time.getTime();
}
