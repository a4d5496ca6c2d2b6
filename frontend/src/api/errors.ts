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
  },
  ru: {
    unreachable: () => "Сервер недоступен. Проверьте подключение и повторите попытку.",
  },
  zh: {
    unreachable: () => "无法连接到服务器。请检查网络后重试。",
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
  return hasCode(error, "token_expired") || hasCode(error, "invalid_token");
}
