import { CodeXml } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import type { Language } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { Program, type Snapshot } from "../code/program";
import { fromFragment, isShareFragment } from "../code/share";
import { useResource, useTitle } from "../lib/hooks";
import { recall, remember } from "../lib/storage";
import { Button } from "../ui/Button";
import { EmptyState, Notice } from "../ui/feedback";
import { Loaded } from "../ui/Loaded";
import { examplesOf } from "./examples";
import { t } from "./messages";
import { Playground } from "./Playground";

export default function PlaygroundPage() {
  const client = useClient();
  const fragment = useFragment();
  const opened = useResource(fragment, async () => {
    const [languages, shared] = await Promise.all([client.languages(), fragment ? fromFragment(fragment) : undefined]);
    return { languages, shared: findLanguage(languages, shared?.language) && shared };
  });
  useTitle(t.title);
  useEffect(() => client.connection.prepare(), []);
  return <Loaded resource={opened}>{(data) => <Drafts {...data} fragment={fragment} />}</Loaded>;
}

/** The address's share fragment, or "". */
function useFragment(): string {
  useLocation();
  const [, redraw] = useState({});
  useEffect(() => {
    const listener = () => redraw({});
    addEventListener("hashchange", listener);
    return () => removeEventListener("hashchange", listener);
  }, []);
  return isShareFragment(location.hash) ? location.hash : "";
}

/** Chooses the program to show: the one in a link, or else the visitor's draft in their language. */
function Drafts({ languages, shared, fragment }: { languages: Language[]; shared?: Snapshot; fragment: string }) {
  const [chosen, setChosen] = useState(() => recall<string>("language"));
  const language =
    findLanguage(languages, shared?.language ?? chosen) ?? languages.find(({ available }) => available) ?? languages[0];
  const program = useMemo(() => {
    // A fragment ends in the checksum of its contents.
    if (shared) return new Program(shared, `shared:${fragment.slice(-24)}`);
    return language && new Program(firstProgram(language), `playground:${language.id}`);
  }, [language, shared]);
  if (!language || !program) return <EmptyState icon={CodeXml} title={t.noLanguages} />;

  function leaveLink() {
    location.hash = "";
  }
  function choose(id: string) {
    remember("language", id);
    setChosen(id);
    if (fragment) leaveLink();
  }

  return (
    <Playground languages={languages} language={language} program={program} onLanguage={choose}>
      {shared && (
        <Notice tone="accent" action={<Button onClick={leaveLink}>{t.backToDrafts}</Button>}>
          {t.shared}
        </Notice>
      )}
      {fragment && !shared && <Notice tone="warn">{t.brokenLink}</Notice>}
    </Playground>
  );
}

function firstProgram(language: Language): Snapshot {
  return examplesOf(language)[0] ?? { language: language.id, files: [{ name: language.file, content: "" }] };
}
