import { matchLocale } from "../../i18n/tags";
import type { Intent, Options } from "../contract";
import { exportedAt, idleSheet, loadRuntime } from "./assets";

const words = {
  en: { run: "Run", edit: "Edit", down: "The server that runs this code cannot be reached." },
  ru: { run: "Запустить", edit: "Изменить", down: "Сервер, на котором выполняется этот код, недоступен." },
  zh: { run: "运行", edit: "编辑", down: "无法连接到运行此代码的服务器。" },
};

function create<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (Node | string)[]) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Lays buttons over an element's code, taking no room, and swaps in the live widget when one is pressed. */
export function enhance(host: HTMLElement, server: string, readOptions: () => Options): void {
  const pageLanguage = document.documentElement.lang;
  const locale = matchLocale(pageLanguage ? [pageLanguage] : navigator.languages);
  const root = host.attachShadow({ mode: "open" });
  const slot = create("slot", "");
  const plain = create("pre", "idle-plain");
  const buttons = create("div", "idle-buttons");
  const failure = create("p", "idle-failure");
  const idle = create("div", "idle", slot, plain, buttons, failure);
  const container = create("div", "tryout");
  failure.role = "alert";
  // The host's own lang names a programming language, which would mislead a screen reader.
  idle.lang = container.lang = locale;
  root.adoptedStyleSheets = [idleSheet];
  root.append(idle);

  async function activate(intent: Intent) {
    if (idle.ariaBusy) return;
    idle.ariaBusy = "true";
    failure.textContent = "";
    try {
      const [loading, exported] = [loadRuntime(server), exportedAt(server)];
      const { language, tests } = readOptions();
      if (intent === "run" && tests === undefined) exported?.headStart(language);
      const { runtime, sheet } = await loading;
      root.append(container);
      const refusal = await runtime.activate({ server, exported, host, container, options: readOptions(), intent });
      failure.textContent = refusal ?? "";
      if (refusal) return container.remove();
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      observer.disconnect();
      idle.remove();
    } catch {
      failure.textContent = words[locale].down;
    } finally {
      idle.ariaBusy = null;
    }
  }

  /** Code given as bare text has no block of the page's own to show it. */
  function showBareCode() {
    const bare = !host.querySelector("pre") && !host.hasAttribute("problem");
    slot.hidden = bare;
    plain.hidden = !bare;
    plain.textContent = bare ? (readOptions().files[0]?.content ?? "") : "";
  }
  // An element is connected before the parser has reached its children.
  const observer = new MutationObserver(showBareCode);
  observer.observe(host, { childList: true, characterData: true, subtree: true });
  showBareCode();

  if (host.hasAttribute("problem") || host.hasAttribute("open")) whenNear(host, () => activate("show"));
  if (host.hasAttribute("problem")) return;
  for (const intent of host.hasAttribute("readonly") ? (["run"] as const) : (["edit", "run"] as const)) {
    const button = create("button", `idle-${intent}`, words[locale][intent]);
    button.type = "button";
    button.onclick = () => activate(intent);
    buttons.append(button);
  }
}

function whenNear(element: Element, action: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      action();
    },
    { rootMargin: "400px" },
  );
  observer.observe(element);
}
