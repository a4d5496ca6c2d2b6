import { useLocation } from "preact-iso";
import { hasRole } from "../api/account";
import { useClient } from "../api/client";
import { Tabs } from "../ui/Tabs";
import { t } from "./pageMessages";

/** Moves between the pages under /learn. */
export function LearnTabs() {
  const { path, route } = useLocation();
  const tabs = [
    { id: "/learn", label: t.progress },
    { id: "/learn/cards", label: t.cards },
  ];
  if (hasRole(useClient().account.user.value, "teacher")) tabs.push({ id: "/learn/class", label: t.class });
  return (
    <div class="row">
      <Tabs variant="pills" label={t.pages} tabs={tabs} selected={path} onSelect={(id) => route(id)} />
    </div>
  );
}
