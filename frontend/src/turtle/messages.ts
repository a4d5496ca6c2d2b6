import { defineMessages } from "../i18n/locale";

export const t = defineMessages({
  en: {
    drawing: "Turtle drawing",
    skip: "Skip to the end",
    replay: "Draw again",
    save: "Save as SVG",
    cut: "The program drew more than can be shown.",
  },
  ru: {
    drawing: "Рисунок черепашки",
    skip: "Показать сразу",
    replay: "Нарисовать заново",
    save: "Сохранить в SVG",
    cut: "Программа нарисовала больше, чем можно показать.",
  },
  zh: {
    drawing: "海龟绘图",
    skip: "跳到结尾",
    replay: "重新绘制",
    save: "保存为 SVG",
    cut: "程序绘制的内容超过了可显示的数量。",
  },
});
