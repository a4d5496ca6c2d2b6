import { useEffect, useRef, useState } from "preact/hooks";

/** The state of something being fetched. A reload keeps the old data until the new arrives. */
export interface Resource<T> {
  data?: T;
  error?: unknown;
  /** Whether an answer is awaited. */
  loading: boolean;
  reload(): void;
}

/** Fetches on mount and whenever `key` changes. Answers that arrive late are dropped. */
export function useResource<T>(key: string, load: () => Promise<T>): Resource<T> {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{ key: string; attempt: number; data?: T; error?: unknown }>();
  const latest = useLatest(load);
  useEffect(() => {
    let wanted = true;
    latest.current().then(
      (data) => wanted && setState({ key, attempt, data }),
      (error: unknown) =>
        wanted && setState((old) => ({ key, attempt, error, data: old?.key === key ? old.data : undefined })),
    );
    return () => {
      wanted = false;
    };
  }, [key, attempt]);
  const current = state?.key === key ? state : undefined;
  return {
    data: current?.data,
    error: current?.error,
    loading: current?.attempt !== attempt,
    reload: () => setAttempt((count) => count + 1),
  };
}

/** For a page that a failed refresh must not take away, with all that was typed in it. */
export function outlastingFailure<T>(resource: Resource<T>): Resource<T> {
  return resource.data ? { ...resource, error: undefined } : resource;
}

/** Something that the user sets off, such as sending a form. */
export interface Action<Args extends unknown[]> {
  start(...args: Args): Promise<void>;
  /** Forgets the error. */
  dismiss(): void;
  busy: boolean;
  error?: unknown;
}

export function useAction<Args extends unknown[]>(perform: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  async function start(...args: Args) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await perform(...args);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
    }
  }
  return { ...state, start, dismiss: () => setState({ busy: false }) };
}

/** Lets a long-lived callback see the newest value. */
export function useLatest<T>(value: T): { readonly current: T } {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

/** One value for the component's whole life. */
export function useConstant<T>(create: () => T): T {
  return useState(create)[0];
}

/** Names the browser tab while the component is shown. */
export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Tryout` : "Tryout";
  }, [title]);
}
