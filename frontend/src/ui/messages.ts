import { defineMessages } from "../i18n/locale";

/** Words that many features share. */
export const common = defineMessages({
  en: {
    loading: "Loading…",
    retry: "Try again",
    failed: "This could not be loaded",
    close: "Close",
    cancel: "Cancel",
    copy: "Copy",
    copied: "Copied",
    resize: "Resize the panes",
  },
  ru: {
    loading: "Загрузка…",
    retry: "Повторить",
    failed: "Не удалось загрузить",
    close: "Закрыть",
    cancel: "Отмена",
    copy: "Копировать",
    copied: "Скопировано",
    resize: "Изменить размер панелей",
  },
  zh: {
    loading: "加载中…",
    retry: "重试",
    failed: "加载失败",
    close: "关闭",
    cancel: "取消",
    copy: "复制",
    copied: "已复制",
    resize: "调整面板大小",
  },
});
