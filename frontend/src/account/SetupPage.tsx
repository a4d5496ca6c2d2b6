import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import type { Registration, Site } from "../api/types";
import { useResource } from "../lib/hooks";
import { LinkButton } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { Loaded } from "../ui/Loaded";
import { AccountCard } from "./AccountCard";
import { CredentialsForm } from "./CredentialsForm";
import { t } from "./messages";

/** Creates the first account, with the token in the link that the server prints at its first start. */
export default function SetupPage() {
  const client = useClient();
  const { route } = useLocation();
  const site = useResource("site", () => client.get<Site>("site"));
  const token = location.hash.slice(1);

  async function submit(credentials: Registration) {
    await client.account.signIn("setup", { ...credentials, token });
    route("/", true);
  }

  function step({ needs_setup }: Site) {
    if (needs_setup && token) return <CredentialsForm creating action={t.register} onSubmit={submit} />;
    if (needs_setup) return <Notice tone="accent">{t.setupNeeded}</Notice>;
    return (
      <>
        <Notice tone="good">{t.setupDone}</Notice>
        <LinkButton href="/signin">{t.signIn}</LinkButton>
      </>
    );
  }

  return (
    <AccountCard title={t.setup} lead={site.data?.needs_setup ? t.setupLead : undefined}>
      <Loaded resource={site}>{step}</Loaded>
    </AccountCard>
  );
}
