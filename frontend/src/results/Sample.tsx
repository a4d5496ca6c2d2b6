import { LinkedText, type SourceLinks } from "../console/LinkedText";
import { CopyButton } from "../ui/Button";
import { t } from "./messages";
import "./results.css";

/** A labelled box of a test's input or a program's output. */
export function Sample({ label, text, links }: { label: string; text: string; links?: SourceLinks }) {
  return (
    <figure class="sample">
      <figcaption>
        {label}
        {text && <CopyButton text={text} />}
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: lets the keyboard scroll it */}
      <pre tabIndex={0}>
        {!text ? <span class="sample-empty">{t.empty}</span> : links ? <LinkedText text={text} links={links} /> : text}
      </pre>
    </figure>
  );
}
