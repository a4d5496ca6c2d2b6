import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import type { Registration, Site } from "../api/types";
import { useResource } from "../lib/hooks";
import { Notice } from "../ui/feedback";
import { TextField } from "../ui/form";
import { Loaded } from "../ui/Loaded";
import { Tabs } from "../ui/Tabs";
import { CredentialsForm } from "./CredentialsForm";
import { t } from "./messages";

/** Signs in or registers. A link with ?join=CODE opens on registration with the code filled in. */
export function SignIn() {
  const client = useClient();
  const { join } = useLocation().query;
  const site = useResource("site", () => client.get<Site>("site"));
  const [mode, setMode] = useState<"signIn" | "register">(join ? "register" : "signIn");
  const [joinCode, setJoinCode] = useState(join ?? "");
  const creating = mode === "register";
  const tabs = (["signIn", "register"] as const).map((id) => ({ id, label: t[id] }));

  function submit(credentials: Registration) {
    if (!creating) return client.account.signIn("sessions", credentials);
    return client.account.signIn("register", { ...credentials, join_code: joinCode.trim() || undefined });
  }

  return (
    <Loaded resource={site}>
      {({ needs_setup, open_registration }) => (
        <>
          {needs_setup && <Notice tone="accent">{t.setupNeeded}</Notice>}
          <Tabs label={t.account} variant="pills" tabs={tabs} selected={mode} onSelect={setMode} />
          <CredentialsForm key={mode} creating={creating} action={t[mode]} onSubmit={submit}>
            {creating && (
              <TextField
                label={t.joinCode}
                hint={open_registration ? t.joinCodeOptional : t.joinCodeHint}
                required={!open_registration}
                autocomplete="off"
                value={joinCode}
                onChange={setJoinCode}
                mono
              />
            )}
          </CredentialsForm>
        </>
      )}
    </Loaded>
  );
}
