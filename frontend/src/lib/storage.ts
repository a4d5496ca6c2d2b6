// Browsers refuse storage in some frames and when it is full. Nothing kept here is worth failing for.

const PREFIX = "tryout:";

let draftOwner = "";

/** For a page that no one signs out of: keeps this person's drafts from the next at the same computer. */
export function keepDraftsOf(person: string): void {
  draftOwner = `:${person}`;
}

function place(key: string): string {
  return PREFIX + key + (DRAFT.test(PREFIX + key) ? draftOwner : "");
}

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(place(key)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a value for later visits, or forgets it if undefined. Reports whether that worked. */
export function remember(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(place(key));
    else localStorage.setItem(place(key), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A person's own work is kept under these keys. The rest are preferences and tokens. */
const DRAFT = new RegExp(`^${PREFIX}(draft|studio)[:-]`);

function draftKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => DRAFT.test(key));
  } catch {
    return [];
  }
}

export function hasDrafts(): boolean {
  return draftKeys().length > 0;
}

export function forgetDrafts(): void {
  for (const key of draftKeys()) localStorage.removeItem(key);
}

/** Calls back when another of the site's tabs changes a value. */
export function whenChanged(key: string, listener: () => void): void {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener());
}

/** A value that is shared by a site's tabs or, with no key or where storage is refused, lasts as long as the page. */
export class Kept<T> {
  private unsaved?: T;

  constructor(private readonly key?: string) {}

  get(): T | undefined {
    return this.unsaved ?? (this.key ? recall<T>(this.key) : undefined);
  }

  set(value: T | undefined): void {
    this.unsaved = this.key && remember(this.key, value) ? undefined : value;
  }
}
