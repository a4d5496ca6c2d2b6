import { Page } from "../ui/layout";
import { JoinCodes } from "./JoinCodes";
import { t } from "./messages";
import { People } from "./People";
import "./admin.css";

/** The part of administration that a teacher has. */
export default function ClassesPage() {
  return (
    <Page title={t.students} lead={t.studentsLead}>
      <JoinCodes />
      <People />
    </Page>
  );
}
