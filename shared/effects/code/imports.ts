import type { Language } from "./tokens.ts";
import { HOLE, type Value } from "./values.ts";

const PYTHON_IMPORT = /(?:\bfrom ([\w.]{1,80}) )?\bimport (?:\(([\w\s,]{1,600})\)|([\w., *]{1,300}))/g;
const JAVASCRIPT_IMPORT =
  /(?:\{([\w\s,:]{1,300})\}\s{0,9}(?:from|=\s{0,9}require\()|\b(\w{1,80}) from)\s{0,9}["']([\w:/-]{1,80})["']/g;

/** The names that matter among those which `from module import *` brings in. */
const STARRED: Readonly<Record<string, string>> = {
  os: "remove, system, popen, environ, path, rename",
  shutil: "move, copy, copyfile",
  subprocess: "run, call, check_call, check_output, Popen",
};

/** One name for the modules that do the same. */
export function plainModule(name: string): string {
  return name.replace(/^node:/, "").replace(/^(?:fs[./]promises|fs-extra|graceful-fs)/, "fs");
}

/** The names that a file gives to what it imports. */
export function importsOf(source: string, language: Language): Map<string, Value> {
  const names = new Map<string, Value>();
  const add = (list: string, module: string): void => {
    for (const item of list.split(",")) {
      const [original = "", alias = original] = item.trim().split(/\s+as\s+|\s*:\s*/);
      names.set(alias, { text: HOLE, name: plainModule(module ? `${module}.${original}` : original) });
    }
  };
  if (language === "python") {
    for (const [, module = "", bracketed, list = bracketed ?? ""] of source.matchAll(PYTHON_IMPORT)) {
      add(list.startsWith("*") && Object.hasOwn(STARRED, module) ? (STARRED[module] ?? "") : list, module);
    }
  } else if (language === "javascript") {
    for (const [, list, whole = "", module = ""] of source.matchAll(JAVASCRIPT_IMPORT)) {
      if (list) add(list, module);
      else names.set(whole, { text: HOLE, name: plainModule(module) });
    }
  }
  return names;
}
