import { useEffect, useRef } from "preact/hooks";
import { personName } from "../account/personName";
import { useSignOut } from "../account/useSignOut";
import { useClient } from "../api/client";
import type { Session } from "../api/types";
import { useAction } from "../lib/hooks";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/Loaded";
import { Logo } from "../ui/Logo";
import { common } from "../ui/messages";
import { t } from "./messages";

/** Whose work this is. Signing in happens in a pop-up on the server's own origin, so the page never sees a password. */
export function Identity() {
  const { account, server } = useClient();
  const popUp = useRef<Window | null>(null);
  const user = account.user.value;

  useEffect(() => {
    function receive({ origin, source, data }: MessageEvent<{ tryoutSession?: Session } | null>) {
      if (origin === server && source === popUp.current && data?.tryoutSession) account.begin(data.tryoutSession);
    }
    addEventListener("message", receive);
    return () => removeEventListener("message", receive);
  }, []);

  const signOut = useSignOut();
  const signIn = useAction(async () => {
    const address = `${server}/embed/signin?${new URLSearchParams({ origin })}#${account.guestToken ?? ""}`;
    popUp.current = open(address, "_blank", "popup,width=480,height=720");
    if (!popUp.current) throw new Error(t.popUpBlocked);
  });

  return (
    <div class="row spacer identity">
      <Logo size={18} />
      <span class={user ? "identity-name" : "identity-name muted wide-only"}>{user ? personName(user) : t.guest}</span>
      <Button variant="quiet" onClick={() => (user ? signOut : signIn).start()}>
        {user ? common.signOut : t.signIn}
      </Button>
      <ErrorNotice error={signIn.error ?? signOut.error} />
      {signOut.dialog}
    </div>
  );
}
