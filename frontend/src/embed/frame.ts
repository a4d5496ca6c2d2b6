// The page that an iframe shows: /embed?problem=ID, or /embed with a share link's fragment.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./frame.css";
import { fromFragment } from "../code/share";
import { locale } from "../i18n/locale";
import { matchLocale } from "../i18n/tags";
import { t } from "./messages";

const query = new URLSearchParams(location.search);
locale.value = matchLocale([query.get("locale"), ...navigator.languages]);
document.documentElement.lang = locale.value;

const element = document.createElement("try-out");
for (const name of ["problem", "lang", "theme", "readonly"]) {
  const value = query.get(name);
  if (value !== null) element.setAttribute(name, value);
}

const program = query.has("problem") ? undefined : await fromFragment(location.hash);
if (program) {
  element.setAttribute("lang", program.language);
  element.setAttribute("open", "");
  if (program.stdin) element.setAttribute("stdin", program.stdin);
  for (const { name, content } of program.files) {
    const block = element.appendChild(document.createElement("pre"));
    block.dataset.file = name;
    block.textContent = content;
  }
}
document.body.append(program || query.has("problem") ? element : t.emptyFrame);
