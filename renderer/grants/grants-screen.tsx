import "./grants.css";
import { Download, KeyRound, Plus, SearchX, Upload } from "lucide-react";
import { type ReactNode, useDeferredValue, useRef, useState } from "react";
import type { ListedGrant } from "../../shared/contract/grant.ts";
import { showScreen, usePlace } from "../app/navigation.ts";
import { useQuery } from "../gate/use-query.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { type Choice, SearchBox, Segmented } from "../ui/controls.tsx";
import { Empty, Loaded, Notice } from "../ui/feedback.tsx";
import { formatNumber, MINUTE, plural } from "../ui/format.ts";
import { Capped, Page, Screen } from "../ui/layout.tsx";
import { useSelection } from "../ui/use-selection.ts";
import { useShortcuts } from "../ui/use-shortcuts.ts";
import { useNow } from "../ui/use-time.ts";
import { exportGrants, importGrants, revokeGrants } from "./grant-actions.ts";
import { AddGrantDialog, EditGrantDialog } from "./grant-dialogs.tsx";
import { filterGrants, type GrantView, groupByProject, idleReason } from "./grant-list.ts";
import { GrantTable } from "./grant-table.tsx";

export function GrantsScreen(): ReactNode {
  const grants = useQuery("listGrants", undefined, ["grants", "status"]);
  const [adding, setAdding] = useState(false);
  const fileInput = useRef<HTMLInputElement>(null);
  useShortcuts({ n: () => setAdding(true) });

  const actions = (
    <>
      <IconButton label="Import grants" icon={Upload} onClick={() => fileInput.current?.click()} />
      <IconButton label="Export grants" icon={Download} disabled={!grants.data?.length} onClick={exportGrants} />
      <Button icon={Plus} onClick={() => setAdding(true)}>
        Add grant
      </Button>
    </>
  );
  return (
    <Screen title="Grants" note={grants.data?.length ? formatNumber(grants.data.length) : ""} actions={actions}>
      <Loaded query={grants}>
        {(all) =>
          all.length > 0 ? (
            <GrantBrowser grants={all} />
          ) : (
            <Empty icon={KeyRound} title="No grants yet">
              Answer a request for its session, its project or everywhere, and the rule is kept here.
            </Empty>
          )
        }
      </Loaded>
      <input
        ref={fileInput}
        type="file"
        accept=".json"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) importGrants(target.files[0]);
          target.value = "";
        }}
      />
      {adding && <AddGrantDialog onClose={() => setAdding(false)} />}
    </Screen>
  );
}

function GrantBrowser({ grants }: { grants: ListedGrant[] }): ReactNode {
  const soughtIds = usePlace((place) => place.grantIds);
  const [search, setSearch] = useState("");
  const [view, setView] = useState<GrantView>("all");
  const [editing, setEditing] = useState<ListedGrant>();
  const selection = useSelection();
  const now = useNow(MINUTE);

  const sought = soughtIds ? grants.filter(({ id }) => soughtIds.includes(id)) : grants;
  const shown = filterGrants(sought, view, useDeferredValue(search), now);
  const selectedIds = shown.map(({ id }) => id).filter(selection.has);
  const idleCount = grants.filter((grant) => idleReason(grant, now)).length;
  const views: Choice<GrantView>[] = [
    { value: "all", label: "All" },
    { value: "approve", label: "Approvals" },
    { value: "decline", label: "Declines" },
    { value: "idle", label: idleCount > 0 ? `Idle · ${formatNumber(idleCount)}` : "Idle" },
  ];

  return (
    <>
      <div className="toolbar">
        <SearchBox label="Search grants" value={search} onChange={setSearch} />
        <Segmented label="Show" value={view} choices={views} onChange={setView} />
        {selectedIds.length > 0 && (
          <Button
            variant="danger"
            className="button push"
            onClick={() => {
              revokeGrants(selectedIds);
              selection.set(selectedIds, false);
            }}
          >
            Revoke {plural(selectedIds.length, "grant")}
          </Button>
        )}
      </div>
      <Page width="full">
        {soughtIds && (
          <Notice action={<Button onClick={() => showScreen("grants")}>Show all</Button>}>
            {sought.length > 0 ? "Showing what stands behind that decision." : "That grant has ended or been revoked."}
          </Notice>
        )}
        {shown.length === 0 && sought.length > 0 && (
          <Empty icon={SearchX} title="No grant matches">
            {view === "idle" ? "Unused, shadowed and expired grants are listed here." : "Try another search."}
          </Empty>
        )}
        <Capped items={groupByProject(shown)} first={20}>
          {(groups) =>
            groups.map(([workspace, group]) => (
              <GrantTable
                key={workspace}
                workspace={workspace}
                grants={group}
                selection={selection}
                now={now}
                onEdit={setEditing}
              />
            ))
          }
        </Capped>
      </Page>
      {editing && <EditGrantDialog grant={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
