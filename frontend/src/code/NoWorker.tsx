import { useClient } from "../api/client";
import type { Language, Languages } from "../api/types";
import { useResource } from "../lib/hooks";
import { usePoll } from "../lib/poll";
import { Notice } from "../ui/feedback";
import { t } from "./messages";

const REFRESH_MS = 10_000;

/** The page reads the languages once, so this looks for itself whether a worker has come since. */
export function NoWorker({ language }: { language: Language }) {
  const client = useClient();
  const now = useResource("languages", () => client.get<Languages>("languages"));
  const served = now.data?.languages.some(({ id, no_worker }) => id === language.id && !no_worker);
  usePoll(() => served || now.loading || now.reload(), REFRESH_MS);
  return served ? null : <Notice tone="warn">{t.noWorker(language.name)}</Notice>;
}
