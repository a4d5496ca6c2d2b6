import type { Client } from "../api/client";
import { path } from "../api/http";
import type * as wire from "../api/types";

export function studioPath(id: string, section?: string): string {
  return section ? path`/studio/${id}/${section}` : path`/studio/${id}`;
}

export function getWorkspace(client: Client, id: string): Promise<wire.Workspace> {
  return client.get(path`problems/${id}/files`);
}

export function editFiles(client: Client, id: string, edit: wire.Edit): Promise<wire.Workspace> {
  return client.json({ method: "PATCH", path: path`problems/${id}/files`, body: edit });
}

export function changeProblem(client: Client, id: string, change: wire.ProblemChange): Promise<wire.Workspace> {
  return client.json({ method: "PATCH", path: path`problems/${id}`, body: change });
}

export function rejudge(client: Client, id: string): Promise<wire.Rejudge> {
  return client.post(path`problems/${id}/rejudge`);
}

export function filePath(id: string, name: string): string {
  return path`problems/${id}/files/` + name.split("/").map(encodeURIComponent).join("/");
}

/** What the workbench can be asked about a draft: what else each question takes, and its answer. */
export interface Questions {
  outline: [wire.Tentative, wire.Outline];
  checks: [wire.CheckRequest, wire.Checks];
  outputs: [wire.SolutionRequest, wire.Outputs];
  trials: [wire.SolutionRequest, wire.Trial];
  findings: [wire.Tentative, wire.Findings];
  impact: [wire.ImpactRequest, wire.Impact];
}
