import { call } from "../gate/gate-store.ts";
import { download } from "../ui/download.ts";
import { plural } from "../ui/format.ts";
import { showFailure, showToast } from "../ui/toast.tsx";

export function revokeGrants(ids: string[]): void {
  call("revokeGrants", { ids }).then(
    (grants) =>
      showToast({ text: `Revoked ${plural(grants.length, "grant")}.`, undo: () => call("restoreGrants", { grants }) }),
    showFailure,
  );
}

export function exportGrants(): void {
  call("exportGrants").then(({ text }) => download("gatehouse-grants.json", text), showFailure);
}

export function importGrants(file: File): void {
  file
    .text()
    .then((text) => call("importGrants", { text }))
    .then(({ added, skipped }) => {
      showToast({ text: `Imported ${plural(added, "grant")}.${skipped > 0 ? ` Skipped ${skipped}.` : ""}` });
    }, showFailure);
}
