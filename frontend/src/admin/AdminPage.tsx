import { Activity, Braces, GraduationCap, ShieldCheck, Ticket, Users } from "lucide-preact";
import { useLocation } from "preact-iso";
import { Reviews } from "../ai/Reviews";
import { Platforms } from "../lti/Platforms";
import { Page } from "../ui/layout";
import { Tabs } from "../ui/Tabs";
import { JoinCodes } from "./JoinCodes";
import { Languages } from "./Languages";
import { t } from "./messages";
import { People } from "./People";
import { Status } from "./Status";
import "./admin.css";

const sections = {
  status: { icon: Activity, view: Status },
  people: { icon: Users, view: People },
  joinCodes: { icon: Ticket, view: JoinCodes },
  languages: { icon: Braces, view: Languages },
  platforms: { icon: GraduationCap, view: Platforms },
  reviews: { icon: ShieldCheck, view: Reviews },
};
const sectionIds = Object.keys(sections) as (keyof typeof sections)[];

export default function AdminPage() {
  const { query, route } = useLocation();
  const selected = sectionIds.find((id) => id === query.tab) ?? "status";
  const { view: View } = sections[selected];
  const tabs = sectionIds.map((id) => ({ id, label: t[id], icon: sections[id].icon }));
  return (
    <Page title={t.administration} lead={t.administrationLead}>
      <div class="admin-tabs">
        <Tabs
          label={t.administration}
          tabs={tabs}
          selected={selected}
          onSelect={(id) => route(`/admin?tab=${id}`, true)}
        />
      </div>
      <div class="stack" role="tabpanel" aria-label={t[selected]}>
        <View />
      </div>
    </Page>
  );
}
