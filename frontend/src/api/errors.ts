import { defineMessages } from "../i18n/locale";
import type * as wire from "./types";

/** The server's refusal, or `unreachable` when there was no answer. */
export class ApiError extends Error {
  readonly code: string;
  readonly retryAfter?: number;

  constructor(
    { code, message, retry_after }: wire.Error,
    readonly status = 0,
  ) {
    super(message);
    this.code = code;
    this.retryAfter = retry_after;
  }
}

export function unreachable(): ApiError {
  return new ApiError({ code: "unreachable", message: "The server cannot be reached." });
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof ApiError && error.code === code;
}

// Keyed by error code. Other codes show the server's own message, which names the particulars.
const known = defineMessages<Record<string, (error: ApiError) => string>>({
  en: {
    unreachable: () => "The server cannot be reached. Check your connection and try again.",
    origin_not_allowed: () =>
      `This site may not use this Tryout server. If you run the server, start it with --embed-origins ${origin}`,
  },
  ru: {
    unreachable: () => "Сервер недоступен. Проверьте подключение и повторите попытку.",
    origin_not_allowed: () =>
      `Этому сайту не разрешён доступ к серверу Tryout. Если сервер ваш, запустите его с --embed-origins ${origin}`,
    rate_limited: ({ retryAfter = 1 }) => `Слишком много запросов. Повторите через ${retryAfter} с.`,
    too_many_runs: () => "Сервер сейчас перегружен. Повторите чуть позже.",
    invalid_credentials: () => "Неверное имя пользователя или пароль.",
    wrong_password: () => "Текущий пароль указан неверно.",
    invalid_username: () => "Имя пользователя: до 64 букв, цифр и знаков . _ @ + -, без пробелов, с буквы или цифры.",
    invalid_password: () => "В пароле должно быть не меньше 8 символов и не больше 72 байт.",
    username_taken: () => "Это имя пользователя уже занято.",
    invalid_join_code: () => "Код приглашения неверен, исчерпан или устарел. Обратитесь к преподавателю.",
    banned: () => "Учётная запись заблокирована. Обратитесь к администратору.",
    problem_not_found: () => "Такой задачи нет.",
  },
  zh: {
    unreachable: () => "无法连接到服务器。请检查网络后重试。",
    origin_not_allowed: () =>
      `此网站无权使用该 Tryout 服务器。如果你是管理员，请在启动时加上 --embed-origins ${origin}`,
    rate_limited: ({ retryAfter = 1 }) => `请求过于频繁，请在 ${retryAfter} 秒后重试。`,
    too_many_runs: () => "服务器繁忙，请稍后重试。",
    invalid_credentials: () => "用户名或密码错误。",
    wrong_password: () => "当前密码不正确。",
    invalid_username: () => "用户名最多 64 个字符，可含字母、数字和 . _ @ + -，不能有空格，并以字母或数字开头。",
    invalid_password: () => "密码至少 8 个字符，最多 72 字节。",
    username_taken: () => "该用户名已被使用。",
    invalid_join_code: () => "邀请码无效、已满或已过期，请联系老师。",
    banned: () => "此账号已被封禁，请联系管理员。",
    problem_not_found: () => "没有这道题目。",
  },
});

/** Words an error for the person who met it. */
export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const translated = error instanceof ApiError ? known[error.code]?.(error) : undefined;
  return translated ?? message.charAt(0).toUpperCase() + message.slice(1);
}

/** Whether another token might succeed where this one failed. */
export function isAboutToken(error: unknown): boolean {
  return ["token_expired", "token_revoked", "invalid_token"].some((code) => hasCode(error, code));
}
