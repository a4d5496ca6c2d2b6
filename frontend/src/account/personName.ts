import type { Person } from "../api/types";
import { common } from "../ui/messages";

export function personName({ id, username, name }: Person): string {
  return name || username || common.guest(id.slice(0, 8));
}
