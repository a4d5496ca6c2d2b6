import type { Client } from "../api/client";
import { hasCode } from "../api/errors";
import type { AI, Hint, Run as RunState } from "../api/types";
import { locale } from "../i18n/locale";
import type { Run } from "../run/run";

const abouts = new WeakMap<Client, Promise<AI>>();

/** What the server uses a model for. It is asked once, however many snippets a page has. */
export function aboutAI(client: Client): Promise<AI> {
  const about = abouts.get(client) ?? client.get<AI>("ai");
  abouts.set(client, about);
  about.catch(() => abouts.delete(client));
  return about;
}

/** Asks for a hint. The server hints only on its own record, so a run that it has none of is run there first. */
export async function fetchHint(client: Client, run: Run, consent: string): Promise<string> {
  const ask = async (run_id?: string) =>
    (await client.post<Hint>("hints", { run_id, consent, locale: locale.value })).text;
  try {
    return await ask(run.id);
  } catch (error) {
    if (hasCode(error, "consent_required")) abouts.delete(client);
    if (!hasCode(error, "run_not_found") || !("run" in run.task)) throw error;
    const stdin = run.task.run.stdin ?? (run.judged ? undefined : run.transcript.text("stdin"));
    const body = { ...run.task.run, stdin };
    return ask((await client.json<RunState>({ method: "POST", path: "runs", query: { wait: "true" }, body })).run_id);
  }
}
