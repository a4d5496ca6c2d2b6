import type { Verdict } from "../api/types";

/** Tells the page of a Verdict: `tryout:verdict` for every run, and `tryout:graded` too for a stored submission. */
export function announce(host: HTMLElement, verdict: Verdict, submitted = false): void {
  for (const type of submitted ? ["tryout:verdict", "tryout:graded"] : ["tryout:verdict"]) {
    host.dispatchEvent(new CustomEvent(type, { detail: structuredClone(verdict), bubbles: true, composed: true }));
  }
}
