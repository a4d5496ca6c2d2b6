import { useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import type { EmbedLogin, Session } from "../api/types";
import { useAction } from "../lib/hooks";
import { Button } from "../ui/Button";
import { Notice, Skeleton } from "../ui/feedback";
import { ErrorNotice } from "../ui/Loaded";
import { AccountCard } from "./AccountCard";
import { t } from "./messages";
import { personName } from "./personName";
import { SignIn } from "./SignIn";
import { useSignOut } from "./useSignOut";

/** The pop-up that an embed opens. It hands its opener a session good only for running and submitting. */
export default function EmbedSignInPage() {
  const client = useClient();
  const { user, known } = client.account;
  const { origin = "" } = useLocation().query;
  const signedInHere = useRef(false);
  if (known.value && !user.value) signedInHere.current = true;

  const connect = useAction(async () => {
    const login: EmbedLogin = { origin, guest_token: location.hash.slice(1) || undefined };
    const session = await client.post<Session>("sessions/embed", login);
    // Signing out of the embed cannot reach the site's session, which would be left for the next person.
    if (signedInHere.current) await client.account.endSession();
    // The server has vouched for this origin, and the browser delivers to no other.
    window.opener.postMessage({ tryoutSession: session }, origin);
    window.close();
  });
  const signOut = useSignOut();

  if (!window.opener || !URL.canParse(origin)) {
    return (
      <AccountCard title={t.signIn}>
        <Notice>{t.noOpener}</Notice>
      </AccountCard>
    );
  }
  return (
    <AccountCard title={t.connect(new URL(origin).host)} lead={t.connectLead}>
      {!known.value && <Skeleton />}
      {known.value && !user.value && <SignIn />}
      {user.value && (
        <>
          <ErrorNotice error={connect.error ?? signOut.error} />
          <Button variant="primary" busy={connect.busy} onClick={() => connect.start()}>
            {t.continueAs(personName(user.value))}
          </Button>
          <Button variant="quiet" onClick={() => signOut.start()}>
            {t.switchAccount}
          </Button>
          {signOut.dialog}
        </>
      )}
    </AccountCard>
  );
}
