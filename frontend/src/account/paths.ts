export function signInPath(next: string): string {
  return `/signin?${new URLSearchParams({ next })}`;
}

/** Where to go after signing in. Only a page of this site will do. */
export function nextPath(requested: string | undefined): string {
  return requested && /^\/(?!signin|setup)(\w|#|$)/.test(requested) ? requested : "/";
}
