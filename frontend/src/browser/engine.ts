// The part of running in the browser that is loaded only once the visitor has shown interest.
import { Depot } from "./depot";

export { Judge } from "./judge";

const VIEWERS_DELAY_MS = 1000;

export const serverDepot = (server: string, retryMs: number) =>
  new Depot(`${server}/api/v1/browser`, import.meta.url, retryMs);

/** What shows a trace or a drawing must be there too when the network is not. It lets a waiting run go first. */
export async function fetchViewers(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, VIEWERS_DELAY_MS));
  await Promise.all([import("../trace/Stepper"), import("../trace/highlight"), import("../turtle/Player")]);
}
