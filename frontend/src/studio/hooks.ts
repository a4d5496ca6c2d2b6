import { useEffect, useRef, useState } from "preact/hooks";
import type { Outline } from "../api/types";
import { useLatest } from "../lib/hooks";
import { recall, remember } from "../lib/storage";
import type { Draft } from "./draft";

export interface SectionProps {
  draft: Draft;
  /** Of the draft when it was last a valid problem. */
  outline: Outline;
}

/** An answer that follows the author's typing. The last one stays until the next arrives. */
export interface Live<T> {
  data?: T;
  error?: unknown;
  busy: boolean;
}

const TYPING_PAUSE_MS = 180;

/** Asks again after a pause whenever one of `inputs` changes, and calls off the question before. */
export function useLive<T>(inputs: readonly unknown[], ask: (abort: AbortSignal) => Promise<T>): Live<T> {
  const [state, setState] = useState<Omit<Live<T>, "busy"> & { inputs?: readonly unknown[] }>({});
  const latest = useLatest(ask);
  const asked = useRef(false);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const start = () =>
      latest.current(signal).then(
        (data) => signal.aborted || setState({ data, inputs }),
        (error: unknown) => signal.aborted || setState(({ data }) => ({ data, error, inputs })),
      );
    const timer = setTimeout(start, asked.current ? TYPING_PAUSE_MS : 0);
    asked.current = true;
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [...inputs]);
  return { data: state.data, error: state.error, busy: inputs.some((input, i) => input !== state.inputs?.[i]) };
}

/** State that belongs to no file, and that should still outlast a change of tab or a reload. */
export function useKept<T>(draft: Draft, name: string, initial: T): [T, (value: T) => void] {
  const key = `studio-${name}:${draft.client.account.user.value?.id}:${draft.id}`;
  const [value, setValue] = useState(() => recall<T>(key) ?? initial);
  return [
    value,
    (next) => {
      setValue(next);
      remember(key, next);
    },
  ];
}
