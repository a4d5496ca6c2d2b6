import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "katex/dist/katex.min.css";
import "../ui/base.css";
import { render } from "preact";
import { Client, ClientContext } from "../api/client";
import { App } from "./App";
import { applyPreferences } from "./preferences";

applyPreferences();
const client = new Client(location.origin, "site");
// A failure shows up in whichever call next needs the token.
client.account.token().catch(() => {});
// A fresh page drops the socket, the code being edited, and whatever was fetched with the old rights.
client.account.departures.subscribe((count) => count > 0 && location.reload());

render(
  <ClientContext.Provider value={client}>
    <App />
  </ClientContext.Provider>,
  document.body,
);
