// Messages to the platform's page.
import type { LTILink, LTIStorage } from "../api/types";

const ANSWER_MS = 3000;
/** What an editor beside a statement needs. It fills any frame, so it has no height of its own to report. */
const WORKSPACE_HEIGHT = 760;
/** Leaves room for a dialog over a short page. */
const LEAST_HEIGHT = 560;

function host(): Window {
  return parent === window ? (opener ?? parent) : parent;
}

/** Asks the platform's storage. There is no answer if it has none, or refuses. */
export function askPlatform(
  { origin, frame }: LTIStorage,
  message: { subject: string; key: string },
): Promise<{ value?: unknown } | undefined> {
  const message_id = crypto.getRandomValues(new Uint32Array(4)).join("");
  const listening = new AbortController();
  return new Promise<{ value?: unknown } | undefined>((resolve) => {
    addEventListener(
      "message",
      ({ origin: from, data }) => {
        const answers = data?.message_id === message_id && data.subject === `${message.subject}.response`;
        if (from === origin && answers) resolve(data.error ? undefined : data);
      },
      { signal: listening.signal },
    );
    setTimeout(() => resolve(undefined), ANSWER_MS);
    const target = storageWindow(frame);
    if (target) target.postMessage({ ...message, message_id }, origin);
    else resolve(undefined);
  }).finally(() => listening.abort());
}

function storageWindow(name: string): Window | undefined {
  if (!name) return undefined;
  try {
    return name === "_parent" ? host() : Reflect.get(host().frames, name);
  } catch {
    return undefined; // another site's window has no frame of that name
  }
}

/** Keeps asking the platform for a frame as tall as the content. */
export function fitFrame(main: HTMLElement): void {
  let asked = 0;
  function measure() {
    const last = main.lastElementChild;
    if (!last || last.matches(".skeleton, .course-bar")) return; // the page is on its way
    const { top, bottom } = last.getBoundingClientRect();
    const end = last.matches(".workspace") ? top + WORKSPACE_HEIGHT : bottom;
    const height = Math.max(LEAST_HEIGHT, Math.ceil(scrollY + end));
    if (height !== asked) parent.postMessage({ subject: "lti.frameResize", height }, "*");
    asked = height;
  }
  const sizes = new ResizeObserver(measure);
  new MutationObserver(() => {
    sizes.disconnect();
    for (const part of main.children) sizes.observe(part);
  }).observe(main, { childList: true });
}

export function closeRegistration(): void {
  host().postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}

/** Leaves for the platform with the answer to its picker. */
export function returnLink({ url, jwt }: LTILink): void {
  const form = Object.assign(document.createElement("form"), { method: "post", action: url });
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "JWT", value: jwt }));
  document.body.appendChild(form).submit();
}
