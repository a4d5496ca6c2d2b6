import { useState } from "preact/hooks";
import { useClient } from "../api/client";
import { recall, remember } from "../lib/storage";

export interface Consent {
  /** Read when it is needed, since another tab or snippet may have changed it. */
  given(): boolean;
  set(given: boolean): void;
}

/** One person's agreement to send code to one destination. Whoever signs in next on this computer is asked anew. */
export function useConsent(destination: string): Consent {
  const { server, account } = useClient();
  const key = `ai-consent:${server}:${account.user.value?.id ?? "guest"}:${destination}`;
  const [, redraw] = useState({});
  return {
    given: () => recall<boolean>(key) === true,
    set(given) {
      remember(key, given || undefined);
      redraw({});
    },
  };
}
