import { Download } from "lucide-preact";
import { useClient } from "../api/client";
import type { Call } from "../api/http";
import { useAction } from "../lib/hooks";
import { Button } from "./Button";
import { FailureDialog } from "./FailureDialog";

export function saveAs(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface DownloadProps extends Pick<Call, "path" | "query"> {
  name: string;
  children: string;
}

/** Saves an answer of the API. A plain link would carry no token. */
export function DownloadButton({ name, path, query, children }: DownloadProps) {
  const client = useClient();
  const download = useAction(async () => {
    const response = await client.send({ method: "GET", path, query });
    saveAs(name, await response.blob());
  });
  return (
    <>
      <Button variant="quiet" icon={Download} busy={download.busy} onClick={() => download.start()}>
        {children}
      </Button>
      <FailureDialog title={name} of={download} />
    </>
  );
}
