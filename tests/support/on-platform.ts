import { onTestFinished } from "vitest";

/** Makes `process.platform` name another system until the running test ends. */
export function onPlatform(platform: NodeJS.Platform) {
  const real = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: real }));
}
