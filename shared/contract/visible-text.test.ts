import { expect, it } from "vitest";
import { visibleJson, visibleLine, visibleRuns, visibleText } from "./visible-text.ts";

it("shows escapes, direction marks and odd spaces, and leaves ordinary text alone", () => {
  expect(visibleText("a\u001B[2J\r\u202Eb\u00A0é 🌍\n\tc")).toBe("a\\u{1B}[2J\\u{D}\\u{202E}b\\u{A0}é 🌍\n\tc");
  expect(visibleText("plain\ntext")).toBe("plain\ntext");
});

it("keeps a line on one line", () => {
  expect(visibleLine("a\n\tb")).toBe("a\\n\\tb");
});

it("marks each escape as a run of its own", () => {
  expect(visibleRuns("a\u200Bb")).toEqual([
    { text: "a", escaped: false },
    { text: "\\u{200B}", escaped: true },
    { text: "b", escaped: false },
  ]);
});

it("writes JSON that holds no hidden character and still means the same", () => {
  const value = { text: "\u009B\u202E\u{E0041}é" };
  expect(visibleJson(value)).toBe('{"text":"\\u009b\\u202e\\udb40\\udc41é"}');
  expect(JSON.parse(visibleJson(value))).toEqual(value);
});
