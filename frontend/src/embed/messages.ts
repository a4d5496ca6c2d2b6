import { defineMessages } from "../i18n/locale";

const TESTS_SHAPE = '[{"input": "…", "expected": "…"}]';

export const t = defineMessages({
  en: {
    unknownLanguage: (name: string, known: string) =>
      `lang="${name}" is not one of the languages that run here: ${known}.`,
    badTests: (cause: string) => `This snippet’s tests must be JSON like ${TESTS_SHAPE}: ${cause}`,
    emptyFrame: "This address names no problem and holds no whole program.",
    guest: "Working as a guest",
    signIn: "Sign in",
    popUpBlocked: "The browser blocked the sign-in window. Allow pop-ups for this site and try again.",
  },
  ru: {
    unknownLanguage: (name, known) => `lang="${name}" нет среди доступных здесь языков: ${known}.`,
    badTests: (cause) => `Тесты этого фрагмента должны быть в JSON вида ${TESTS_SHAPE}: ${cause}`,
    emptyFrame: "В этом адресе нет ни задачи, ни целой программы.",
    guest: "Вы решаете как гость",
    signIn: "Войти",
    popUpBlocked: "Браузер заблокировал окно входа. Разрешите всплывающие окна для этого сайта и повторите.",
  },
  zh: {
    unknownLanguage: (name, known) => `lang="${name}" 不是这里支持的语言：${known}。`,
    badTests: (cause) => `此代码片段的测试必须是形如 ${TESTS_SHAPE} 的 JSON：${cause}`,
    emptyFrame: "此地址既未指定题目，也不包含完整的程序。",
    guest: "当前为访客",
    signIn: "登录",
    popUpBlocked: "浏览器拦截了登录窗口。请允许此网站的弹出窗口后重试。",
  },
});
