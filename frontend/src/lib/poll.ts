import { useEffect } from "preact/hooks";
import { useLatest } from "./hooks";

/** Calls `refresh` at intervals while the page can be seen. */
export function usePoll(refresh: () => void, intervalMs: number): void {
  const latest = useLatest(refresh);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || latest.current(), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
}
