import type { Locale } from "../i18n/tags";

/** CodeMirror's own words, keyed by their English. */
export const phrases: Record<Locale, Record<string, string>> = {
  en: {},
  ru: {
    Find: "Найти",
    Replace: "Заменить",
    next: "далее",
    previous: "назад",
    all: "все",
    "match case": "учитывать регистр",
    regexp: "регулярное выражение",
    "by word": "слово целиком",
    replace: "заменить",
    "replace all": "заменить все",
    close: "закрыть",
    "Go to line": "Перейти к строке",
    go: "перейти",
    Completions: "Варианты",
  },
  zh: {
    Find: "查找",
    Replace: "替换",
    next: "下一个",
    previous: "上一个",
    all: "全部",
    "match case": "区分大小写",
    regexp: "正则表达式",
    "by word": "全字匹配",
    replace: "替换",
    "replace all": "全部替换",
    close: "关闭",
    "Go to line": "跳转到行",
    go: "跳转",
    Completions: "补全",
  },
};
