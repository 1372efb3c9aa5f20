/** The only two IPC channels: the page calls the console API, and main tells it of events. */
export const CALL_CHANNEL = "gatehouse:call";
export const EVENT_CHANNEL = "gatehouse:event";
