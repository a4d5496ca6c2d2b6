import type { Drawing } from "../api/types";
import { useResource } from "../lib/hooks";
import { Loaded } from "../ui/Loaded";

/** Loads the player only once there is a drawing to play. */
export function LazyPlayer({ drawing }: { drawing: Drawing }) {
  const resource = useResource("player", () => import("./Player"));
  return <Loaded resource={resource}>{({ Player }) => <Player drawing={drawing} />}</Loaded>;
}
