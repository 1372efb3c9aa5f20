import { remoteOf } from "../../addresses.ts";
import type { Call } from "../../call.ts";
import { OPAQUE } from "../../opaque.ts";
import { holdsLocalContent } from "../../sending.ts";
import { after, type Argument, baseName, literal, mayBeOption } from "../../words.ts";
import { storeSetting } from "./config.ts";
import { GIT_RULES } from "./rules.ts";

/** A remote that is given by name was set up earlier. Only an address in the command is reported. */
export function contact(call: Call, address: Argument | undefined = call.operands[0], sends = false): void {
  if (!address) return;
  if (/^\w+::/.test(address.text)) return call.danger(OPAQUE["computed-program"], address);
  const remote = address.text.startsWith("file:") ? undefined : remoteOf(address);
  const sendsLocalContent = sends || holdsLocalContent(call, address);
  if (remote) call.network({ ...remote, method: sends ? "POST" : "GET", sendsLocalContent }, address);
}

export function push(call: Call): void {
  const refspecs = call.operands.slice(1);
  const force =
    call.option("-f --force --force-with-lease --mirror") ?? refspecs.find(({ text }) => text.startsWith("+"));
  const deletion = call.option("-d --delete --prune") ?? refspecs.find(({ text }) => /^\+?:./.test(text));
  if (force) call.danger(GIT_RULES.pushForce, force);
  if (deletion) call.danger(GIT_RULES.pushDelete, deletion);
  // A word that could be `--force` is not spelled out by an entry for a plain push.
  call.danger(GIT_RULES.push, ...call.operands.filter(mayBeOption));
  contact(call, call.value("--repo") ?? call.operands[0], true);
}

export function clone(call: Call): void {
  const [address, folder] = call.operands;
  if (!address) return;
  contact(call, address);
  if (!remoteOf(address)) call.read(address);
  call.write(
    folder ?? (address.unknown ? literal(".") : literal(baseName(address.text).replace(/\.git$/, ""), address)),
    "create",
  );
  for (const setting of call.values("-c --config")) {
    const [key = ""] = setting.text.split("=", 1);
    storeSetting(call, literal(key, setting), after(setting, key.length + 1));
  }
  call.stand("undecided");
}
