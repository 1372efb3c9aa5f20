import "./activity.css";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LogFilter } from "../../shared/contract/log.ts";
import { usePlace } from "../app/navigation.ts";
import { call } from "../gate/gate-store.ts";
import { useAction } from "../gate/use-action.ts";
import { Button } from "../ui/button.tsx";
import { SearchBox } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { Screen } from "../ui/layout.tsx";
import { showFailure } from "../ui/toast.tsx";
import { useSettled } from "../ui/use-time.ts";
import { DecisionList } from "./decision-list.tsx";
import { EntrySheet } from "./entry-sheet.tsx";
import { Filters } from "./filters.tsx";

export function ActivityScreen(): ReactNode {
  const initialFilter = usePlace((place) => place.logFilter);
  const [facets, setFacets] = useState<LogFilter>(initialFilter ?? {});
  const [search, setSearch] = useState("");
  const [openId, setOpenId] = useState<string>();
  const exporting = useAction();
  const filter = { ...facets, search: useSettled(search).trim() || undefined };
  const filtered = Object.values(filter).some(Boolean);

  function exportLog(): Promise<void> {
    return call("exportLog", { filter }).then(({ text }) => download("gatehouse-log.jsonl", text), showFailure);
  }

  function clear(): void {
    setFacets({});
    setSearch("");
  }

  const exportButton = (
    <Button icon={Download} title="Save what matches as JSON Lines" onClick={() => exporting.run(exportLog)}>
      {exporting.busy ? "Exporting…" : "Export"}
    </Button>
  );
  return (
    <Screen title="Activity" actions={exportButton}>
      <div className="toolbar activity-filters">
        <SearchBox label="Search activity" value={search} onChange={setSearch} />
        <Filters filter={facets} onChange={setFacets} />
        {filtered && (
          <Button variant="quiet" onClick={clear}>
            Clear
          </Button>
        )}
      </div>
      <DecisionList key={JSON.stringify(filter)} filter={filter} filtered={filtered} onOpen={setOpenId} />
      {openId && <EntrySheet id={openId} onClose={() => setOpenId(undefined)} />}
    </Screen>
  );
}
