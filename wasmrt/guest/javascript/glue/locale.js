// There is no Intl. The common English cases are done here; the others are lacks, with an approximate result.
import { sys } from "./sys.js";

/** @param {unknown} locale */
const isEnglish = (locale) => locale === undefined || locale === "en" || locale === "en-US";

/**
 * @param {object} prototype
 * @param {string} name
 * @param {(self: any, args: any[]) => unknown} attempt gives the exact result, or undefined
 */
function override(prototype, name, attempt) {
  const approximate = Reflect.get(prototype, name) ?? Reflect.get(prototype, "toString");
  const { [name]: value } = {
    /** @param {unknown[]} args */
    [name](...args) {
      const result = attempt(this, args);
      if (result !== undefined) return result;
      sys.lacks(`Intl (for ${name})`);
      return approximate.apply(this, name === "localeCompare" ? args : []);
    },
  };
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

/** @type {(number: number | bigint, args: unknown[]) => string | undefined} */
function grouped(number, [locale, options]) {
  // More than three decimals would need ICU's rounding.
  const parts = /^(-?\d+)(\.\d{1,3})?$/.exec(Object.is(number, -0) ? "-0" : String(number));
  if (!parts || !isEnglish(locale) || options !== undefined) return undefined;
  return parts[1].replace(/\B(?=(\d{3})+$)/g, ",") + (parts[2] ?? "");
}

override(Number.prototype, "toLocaleString", grouped);
Object.defineProperty(BigInt.prototype, "toLocaleString", { value: BigInt.prototype.toString, configurable: true });
override(BigInt.prototype, "toLocaleString", grouped);
override(String.prototype, "localeCompare", (text, args) =>
  isEnglish(args[1]) && args[2] === undefined ? sys.collate(text, args[0]) : undefined,
);
override(String.prototype, "toLocaleLowerCase", (text, [locale]) =>
  isEnglish(locale) ? text.toLowerCase() : undefined,
);
override(String.prototype, "toLocaleUpperCase", (text, [locale]) =>
  isEnglish(locale) ? text.toUpperCase() : undefined,
);
for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) {
  override(Date.prototype, name, () => undefined);
}

// V8 names the time zone, which is always UTC here.
for (const name of ["toString", "toTimeString"]) {
  const bare = Reflect.get(Date.prototype, name);
  override(Date.prototype, name, (date) => bare.call(date).replace(/GMT\+0000$/, "$& (Coordinated Universal Time)"));
}
