// The part of the embed that is loaded on first use.
import "../ui/base.css";
import { type ComponentChildren, render } from "preact";
import { Client, ClientContext } from "../api/client";
import { describeError } from "../api/errors";
import { judgesOf } from "../browser/judges";
import { noServer, StandaloneClient } from "../browser/standalone";
import { locale } from "../i18n/locale";
import { matchLocale } from "../i18n/tags";
import { HiddenCode } from "../trace/StepButton";
import type { Activation, Runtime } from "./contract";
import { Exercise } from "./Exercise";
import { Snippet } from "./Snippet";
import { prepareSnippet } from "./source";
import { followTheme } from "./theme";
import "./embed.css";

/** Every snippet on the page shares one client, and so one connection and one sign-in. */
let shared: Client | undefined;

export const activate: Runtime["activate"] = async (activation) => {
  const { server, exported, host, container } = activation;
  shared ??= exported ? new StandaloneClient(exported) : new Client(server, "embed");
  locale.value = matchLocale([container.lang]);
  try {
    const widget = await widgetFor(activation, shared);
    followTheme(host, container);
    // Documentation sites bind single letters to search and paging, and cannot see that the reader is typing.
    for (const type of ["keydown", "keypress", "keyup"]) {
      container.addEventListener(type, (event) => event.stopPropagation());
    }
    render(<ClientContext.Provider value={shared}>{widget}</ClientContext.Provider>, container);
    return undefined;
  } catch (error) {
    return describeError(error);
  }
};

async function widgetFor({ exported, host, options, intent }: Activation, client: Client): Promise<ComponentChildren> {
  if (exported && options.problem) throw noServer();
  const languages = await client.languages();
  if (options.problem) return <Exercise host={host} id={options.problem} language={options.language} />;
  client.connection.prepare();
  const source = prepareSnippet(options, languages);
  if (intent !== "show" && !source.tested) judgesOf(client).prepare(source.program.language);
  return (
    <HiddenCode.Provider value={source}>
      <Snippet host={host} source={source} intent={intent} />
    </HiddenCode.Provider>
  );
}
