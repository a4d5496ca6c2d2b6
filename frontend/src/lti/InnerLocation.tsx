import type { ComponentChildren, Context } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { LocationProvider, type useLocation } from "preact-iso";

const { ctx: Location } = LocationProvider as unknown as { ctx: Context<Partial<ReturnType<typeof useLocation>>> };

interface InnerLocationProps {
  start: string;
  /** Matches the addresses that have a route. Other links open a new window. */
  scope: RegExp;
  children: ComponentChildren;
}

/**
 * Routes the site's own pages without touching the address. Otherwise the course's Back button would step through them,
 * and a reload would open the site, where work earns no grade.
 */
export function InnerLocation({ start, scope, children }: InnerLocationProps) {
  const [url, route] = useState(start);
  useEffect(() => {
    function follow(event: MouseEvent) {
      const link = (event.target as Element).closest("a");
      const href = link?.getAttribute("href") ?? "";
      if (!link || link.download || href.startsWith("#")) return;
      if (scope.test(href)) {
        event.preventDefault();
        route(href);
      } else {
        link.target = "_blank"; // leaving the page would end the session
      }
    }
    addEventListener("click", follow);
    return () => removeEventListener("click", follow);
  }, []);
  const value = useMemo(() => {
    const { pathname, searchParams } = new URL(url, location.origin);
    return { url, path: pathname, query: Object.fromEntries(searchParams), route: (next: string) => route(next) };
  }, [url]);
  return <Location.Provider value={value}>{children}</Location.Provider>;
}
