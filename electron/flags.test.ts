import { describe, expect, it } from "vitest";
import { parseFlags } from "./flags.ts";

describe("the app's flags", () => {
  it.each([
    [["."], undefined],
    [[".", "--permission", "deny"], "deny"],
    [["--no-sandbox", "--inspect=0", ".", "--permission=ask"], "ask"],
    [["--god"], "approve-all"],
  ])("%j fixes the mode at %s", (args, mode) => {
    expect(parseFlags(args).modeOverride).toBe(mode);
  });

  it.each([
    [["--permission", "yes"], "takes one of"],
    [["--permission"], "takes one of"],
    [["--god=false"], "takes no value"],
    [["--god", "--permission=deny"], "contradict"],
  ])("%j is refused", (args, message) => {
    expect(() => parseFlags(args)).toThrow(message);
  });
});
