// The HTML that an author pastes into a page.
import type { Snapshot } from "../code/program";

function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function quote(value: string): string {
  return `"${escapeText(value).replaceAll('"', "&quot;").replaceAll("\n", "&#10;")}"`;
}

function scriptTag(server: string): string {
  return `<script src=${quote(`${server}/embed.js`)} async></script>`;
}

export function programMarkup(server: string, { language, files, stdin }: Snapshot): string {
  const blocks = files.map(({ name, content }) => {
    const named = files.length > 1 ? ` data-file=${quote(name)}` : "";
    return `<pre${named}>\n${escapeText(content.trimEnd())}\n</pre>`;
  });
  const input = stdin ? ` stdin=${quote(stdin)}` : "";
  return `${scriptTag(server)}\n<try-out lang=${quote(language)}${input}>${blocks.join("")}</try-out>`;
}

/**
 * Names the problem and nothing else, so it can never carry a hidden test.
 * The empty picture reserves its room, which a style attribute could not do under a strict policy.
 */
export function problemMarkup(server: string, id: string): string {
  return `${scriptTag(server)}\n<try-out problem=${quote(id)}><svg height="720" width="1" display="block"></svg></try-out>`;
}

export function iframeMarkup(address: string, height = 480): string {
  return `<iframe src=${quote(address)} title="Tryout" width="100%" height="${height}" frameborder="0"></iframe>`;
}
