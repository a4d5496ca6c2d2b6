import { Plus, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { Workspace } from "../api/types";
import { useResource } from "../lib/hooks";
import { listProblems } from "../problems/api";
import { ProblemList, ProblemName, useSearch } from "../problems/ProblemList";
import { Button, LinkButton } from "../ui/Button";
import { Dialog, DialogActions } from "../ui/Dialog";
import { DownloadButton } from "../ui/Download";
import { FormDialog } from "../ui/FormDialog";
import { Badge, Notice } from "../ui/feedback";
import { TextField } from "../ui/form";
import { Loaded } from "../ui/Loaded";
import { Page, Panel } from "../ui/layout";
import { studioPath } from "./api";
import { DropZone, toForm, type Upload } from "./DropZone";
import { t } from "./messages";
import "./studio.css";

const STATES = ["draft", "published", "archived"];

export default function StudioPage() {
  const client = useClient();
  const { route } = useLocation();
  const list = useResource("problems", () => listProblems(client));
  const [creating, setCreating] = useState<Upload>();
  const [imported, setImported] = useState<Workspace>();

  const own = (list.data?.problems ?? []).filter(({ editable }) => editable);
  const [search, found] = useSearch(own.toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state)));

  const open = ({ id }: Workspace) => route(studioPath(id));
  const actions = (
    <>
      <LinkButton href="/classes" icon={Users}>
        {t.students}
      </LinkButton>
      <Button variant="primary" icon={Plus} onClick={() => setCreating([])}>
        {t.newProblem}
      </Button>
    </>
  );
  const head = (
    <div class="row spacer list-tools">
      {search}
      <DownloadButton name="results.csv" path="results.csv">
        {t.allScores}
      </DownloadButton>
    </div>
  );
  return (
    <Page title={t.studio} lead={t.studioLead} actions={actions}>
      <DropZone title={t.dropProblem} hint={t.dropProblemHint} onDrop={setCreating} />
      <Loaded resource={list}>
        {() =>
          own.length > 0 && (
            <Panel label={t.yourProblems} head={head}>
              <ProblemList problems={found} pathOf={studioPath}>
                {(problem) => (
                  <>
                    <ProblemName problem={problem} />
                    <Badge tone={problem.state === "published" ? "good" : "neutral"}>{t[problem.state]}</Badge>
                  </>
                )}
              </ProblemList>
            </Panel>
          )
        }
      </Loaded>
      {creating && (
        <CreateDialog
          upload={creating}
          onCreate={(created) => (created.warnings.length > 0 ? setImported(created) : open(created))}
          onClose={() => setCreating(undefined)}
        />
      )}
      {imported && (
        <Dialog title={t.importedWithWarnings} wide onClose={() => open(imported)}>
          <Notice tone="warn">{imported.warnings.join("\n")}</Notice>
          <DialogActions>
            <Button variant="primary" autofocus onClick={() => open(imported)}>
              {t.open}
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </Page>
  );
}

function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 60);
}

interface CreateDialogProps {
  /** Empty for a problem made from nothing. */
  upload: Upload;
  onCreate(workspace: Workspace): void;
  onClose(): void;
}

function CreateDialog({ upload, onCreate, onClose }: CreateDialogProps) {
  const client = useClient();
  const source = upload[0]?.[0].replace(/\/.*|\.\w+$/, "");
  const [title, setTitle] = useState("");
  const [typedId, setTypedId] = useState<string>();
  const id = typedId ?? slug(source ?? title);
  const create = (): Promise<Workspace> =>
    source === undefined
      ? client.post("problems", { id, title })
      : client.json({
          method: "PUT",
          path: path`problems/${id}/package`,
          query: { revision: 0 },
          body: toForm(upload),
        });
  return (
    <FormDialog
      title={source === undefined ? t.newProblem : t.importOf(source)}
      action={t.create}
      onSubmit={async () => onCreate(await create())}
      onClose={onClose}
    >
      {source === undefined && <TextField label={t.title} value={title} onChange={setTitle} required autofocus />}
      <TextField label={t.id} hint={t.idHint} value={id} onChange={setTypedId} required mono autofocus={!!source} />
    </FormDialog>
  );
}
