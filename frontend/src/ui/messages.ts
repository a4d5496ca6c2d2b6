import { defineMessages } from "../i18n/locale";

/** Words that many features share. */
export const common = defineMessages({
  en: {
    loading: "Loading…",
    retry: "Try again",
    failed: "This could not be loaded",
    close: "Close",
    cancel: "Cancel",
    actions: "Actions",
    guest: (id: string) => `Guest ${id}`,
    copy: "Copy",
    copied: "Copied",
    resize: "Resize the panes",
    signOut: "Sign out",
    draftsGo:
      "Your drafts are removed from this browser, so that the next person cannot see them. What you have submitted or saved stays in your account.",
  },
  ru: {
    loading: "Загрузка…",
    retry: "Повторить",
    failed: "Не удалось загрузить",
    close: "Закрыть",
    cancel: "Отмена",
    actions: "Действия",
    guest: (id) => `Гость ${id}`,
    copy: "Копировать",
    copied: "Скопировано",
    resize: "Изменить размер панелей",
    signOut: "Выйти",
    draftsGo:
      "Черновики будут удалены из этого браузера, чтобы их не увидел следующий пользователь. Отправленное и сохранённое останется в учётной записи.",
  },
  zh: {
    loading: "加载中…",
    retry: "重试",
    failed: "加载失败",
    close: "关闭",
    cancel: "取消",
    actions: "操作",
    guest: (id) => `访客 ${id}`,
    copy: "复制",
    copied: "已复制",
    resize: "调整面板大小",
    signOut: "退出登录",
    draftsGo: "草稿将从此浏览器中删除，以免被下一位使用者看到。已提交或已保存的内容仍保留在你的账号中。",
  },
});
