// The page that a learning platform frames: /lti/login, /lti/launch and /lti/register.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "katex/dist/katex.min.css";
import "../ui/base.css";
import "../app/app.css";
import { type ComponentChildren, render } from "preact";
import { Client, ClientContext } from "../api/client";
import { applyPreferences } from "../app/preferences";
import { locale } from "../i18n/locale";
import { matchLocale } from "../i18n/tags";
import { keepDraftsOf } from "../lib/storage";
import { Skeleton } from "../ui/feedback";
import { fitFrame } from "./frame";
import { beginLogin, finishLaunch, register } from "./handshake";
import { NewWindow, Refusal, Registered, SessionEnded } from "./Notices";
import "./lti.css";

const form = new URLSearchParams(document.querySelector<HTMLMetaElement>("meta[name=form]")?.content);
const main = document.body.appendChild(document.createElement("main"));

function show(view: ComponentChildren): void {
  render(view, main);
}

async function login(): Promise<void> {
  if (!(await beginLogin(form))) show(<NewWindow address={`/lti/login?${form}`} />);
}

async function launch(): Promise<void> {
  const reloaded: { back?: string } | null = history.state;
  if (reloaded && form.size === 0) return show(<SessionEnded back={reloaded.back} />);
  // A reload would post the used launch again.
  history.replaceState(null, "", "/lti/launch");
  const [launched, { Course }] = await Promise.all([finishLaunch(form), import("./Course")]);
  // The session is not kept there: Back would hand it to the next person at this computer.
  history.replaceState({ back: launched.return_url }, "");
  keepDraftsOf(launched.session.user.id);
  locale.value = matchLocale([launched.locale, ...navigator.languages]);
  const client = new Client(location.origin, "course");
  client.account.begin(launched.session);
  show(
    <ClientContext.Provider value={client}>
      <Course launch={launched} />
    </ClientContext.Provider>,
  );
}

async function install(): Promise<void> {
  show(<Registered platform={await register(form)} />);
}

applyPreferences();
show(<Skeleton />);
fitFrame(main);
const step = { "/lti/login": login, "/lti/register": install }[location.pathname] ?? launch;
step().catch((error: unknown) => show(<Refusal error={error} />));
