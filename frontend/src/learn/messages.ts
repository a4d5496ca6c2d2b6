import { defineMessages, plural } from "../i18n/locale";

export const t = defineMessages({
  en: {
    explanation: "Explanation",
    example: "Example",
    wrong: "With the mistake",
    right: "Mended",
    readMore: "Read more",
    styleNotes: (count: number) => plural(count, { one: "note on style", other: "notes on style" }),
    styleIsAdvice: "from the last run; they never change a verdict",
    line: (line: number) => `line ${line}`,
  },
  ru: {
    explanation: "Объяснение",
    example: "Пример",
    wrong: "С ошибкой",
    right: "Исправлено",
    readMore: "Подробнее",
    styleNotes: (count) =>
      plural(count, { one: "замечание по стилю", few: "замечания по стилю", other: "замечаний по стилю" }),
    styleIsAdvice: "по последнему запуску; на вердикт не влияют",
    line: (line) => `строка ${line}`,
  },
  zh: {
    explanation: "解释",
    example: "示例",
    wrong: "错误写法",
    right: "正确写法",
    readMore: "了解更多",
    styleNotes: (count) => `${count} 条风格建议`,
    styleIsAdvice: "来自上一次运行，不影响评测结果",
    line: (line) => `第 ${line} 行`,
  },
});
