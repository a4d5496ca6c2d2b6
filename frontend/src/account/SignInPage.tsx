import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useClient } from "../api/client";
import { AccountCard } from "./AccountCard";
import { t } from "./messages";
import { nextPath } from "./paths";
import { SignIn } from "./SignIn";

export default function SignInPage() {
  const user = useClient().account.user.value;
  const { query, route } = useLocation();
  useEffect(() => {
    if (user) route(nextPath(query.next), true);
  }, [!!user]);
  return (
    <AccountCard title={t.signIn} lead={t.signInLead}>
      <SignIn />
    </AccountCard>
  );
}
