// Loaded into a measured process, to report what it has used when the benchmark asks.
process.on("message", (message) => {
  if (message === "collect") globalThis.gc();
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  process.send({
    cpuMilliseconds: (userCPUTime + systemCPUTime) / 1000,
    peakBytes: maxRSS * 1024,
    heapBytes: process.memoryUsage().heapUsed,
  });
});
