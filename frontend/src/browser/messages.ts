import { defineMessages } from "../i18n/locale";

export const t = defineMessages({
  en: {
    noServer: "This needs a Tryout server, and this site has none: it can only run snippets in your browser.",
    needsServer: "This program cannot run in the browser, and there is no server to run it.",
    notLoaded: "The interpreter could not be loaded. Check your connection and try again.",
    libraryOffline:
      "This program uses a part of the library that has not been downloaded yet. Check your connection and try again.",
    cannotWait:
      "This browser cannot pause a program for typed input or a sleep, and there is no server to run it. A recent Chrome, Edge or Firefox can.",
    tooDeep: "The program crashed: its calls went deeper than this browser allows, and there is no server to run it.",
    lacks: (what: string) =>
      `The program needs ${what}, which the browser does not have, and there is no server to run it.`,
    unfit: (files: number, kb: number) =>
      `Without a server, a program may have up to ${files} files of ${kb} KiB, with plain, distinct names, and one must be source code.`,
  },
  ru: {
    noServer: "Для этого нужен сервер Tryout, а у этого сайта его нет: он только запускает примеры в вашем браузере.",
    needsServer: "Эту программу нельзя выполнить в браузере, а сервера для её запуска нет.",
    notLoaded: "Не удалось загрузить интерпретатор. Проверьте подключение и повторите попытку.",
    libraryOffline: "Программе нужна ещё не загруженная часть библиотеки. Проверьте подключение и повторите попытку.",
    cannotWait:
      "Этот браузер не умеет приостанавливать программу для ввода или паузы, а сервера для её запуска нет. Подойдёт свежий Chrome, Edge или Firefox.",
    tooDeep: "Сбой программы: глубина вызовов больше, чем допускает этот браузер, а сервера для её запуска нет.",
    lacks: (what) => `Программе нужно то, чего нет в браузере (${what}), а сервера для её запуска нет.`,
    unfit: (files, kb) =>
      `Без сервера в программе может быть файлов: до ${files}, каждый до ${kb} КиБ, с простыми и разными именами; хотя бы один — с исходным кодом.`,
  },
  zh: {
    noServer: "此功能需要 Tryout 服务器，而本站没有：它只能在你的浏览器中运行代码片段。",
    needsServer: "此程序无法在浏览器中运行，也没有可用的服务器。",
    notLoaded: "无法加载解释器。请检查网络后重试。",
    libraryOffline: "此程序用到了尚未下载的那部分标准库。请检查网络后重试。",
    cannotWait: "此浏览器无法让程序暂停以等待输入或休眠，也没有可用的服务器。新版 Chrome、Edge 或 Firefox 可以。",
    tooDeep: "程序崩溃：调用层数超过了此浏览器的上限，也没有可用的服务器。",
    lacks: (what) => `程序需要 ${what}，浏览器中没有，也没有可用的服务器。`,
    unfit: (files, kb) =>
      `没有服务器时，程序最多可有 ${files} 个文件，每个不超过 ${kb} KiB，文件名须简单且互不相同，且至少一个是源代码。`,
  },
});
