import { useEffect } from "preact/hooks";
import { type Resource, useLatest, useResource } from "./hooks";

/** Calls `refresh` at intervals while the page can be seen. */
export function usePoll(refresh: () => void, intervalMs: number): void {
  const latest = useLatest(refresh);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || latest.current(), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
}

/** A resource that is kept up to date. An answer slower than the interval is waited for, since a reload would drop it. */
export function usePolled<T>(key: string, intervalMs: number, load: () => Promise<T>): Resource<T> {
  const resource = useResource(key, load);
  usePoll(() => resource.loading || resource.reload(), intervalMs);
  return resource;
}
