// embed.js: puts a Run button on code. Everything else is loaded when someone presses it.
import { upgradeCodeBlocks } from "./auto";
import { enhance } from "./enhance";
import { elementOptions } from "./options";

const script = document.currentScript as HTMLScriptElement;
// An exported copy may lie in any folder of its site.
const server = new URL(".", script.src).href.slice(0, -1);

class TryOutElement extends HTMLElement {
  connectedCallback(): void {
    if (!this.shadowRoot) enhance(this, server, () => elementOptions(this));
  }
}

// Every pasted snippet may bring its own script tag.
if (!customElements.get("try-out")) customElements.define("try-out", TryOutElement);
if (script.dataset.auto !== undefined) upgradeCodeBlocks(server, script.dataset.auto);
