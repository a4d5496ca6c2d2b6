// Browsers refuse storage in some frames and when it is full. Nothing kept here is worth failing for.

const PREFIX = "tryout:";

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a value for later visits, or forgets it if undefined. Reports whether that worked. */
export function remember(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A value that is shared by a site's tabs or, where storage is refused, lasts as long as the page. */
export class Kept<T> {
  private unsaved?: T;

  constructor(private readonly key: string) {}

  get(): T | undefined {
    return this.unsaved ?? recall<T>(this.key);
  }

  set(value: T | undefined): void {
    this.unsaved = remember(this.key, value) ? undefined : value;
  }
}
