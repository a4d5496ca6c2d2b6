import { useEffect, useRef } from "preact/hooks";
import type { Client } from "../api/client";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { Language, Problem, Problems, Source, Submission, Submissions } from "../api/types";
import { locale } from "../i18n/locale";
import { outlastingFailure, type Resource, useResource } from "../lib/hooks";

export function problemPath(id: string): string {
  return path`/problems/${id}`;
}

export function listProblems(client: Client): Promise<Problems> {
  return client.get("problems");
}

/** A problem with the languages that it allows. It is fetched afresh, in place, for a new reader or a new language. */
export function useProblem(id: string): Resource<{ problem: Problem; languages: Language[] }> {
  const client = useClient();
  const resource = useResource(id, async () => {
    const [problem, all] = await Promise.all([
      client.get<Problem>(path`problems/${id}`, { locale: locale.peek() }),
      client.languages(),
    ]);
    const allowed = all.filter((language) => !problem.languages.length || problem.languages.includes(language.id));
    return { problem, languages: allowed };
  });
  const reader = `${locale.value} ${client.account.user.value?.id}`;
  const fetchedFor = useRef(reader);
  useEffect(() => {
    if (fetchedFor.current !== reader) resource.reload();
    fetchedFor.current = reader;
  }, [reader]);
  return outlastingFailure(resource);
}

export async function listOwnSubmissions(client: Client, problem: string, after?: string): Promise<Submissions> {
  if (!(await client.account.token())) return { submissions: [] };
  return client.get("submissions", { problem, user: "me", after });
}

export function getSubmission(client: Client, id: string): Promise<[Submission, Source]> {
  return Promise.all([
    client.get<Submission>(path`submissions/${id}`),
    client.get<Source>(path`submissions/${id}/source`),
  ]);
}
