import { ApiError, unreachable } from "./errors";
import type { ErrorBody } from "./types";

export interface Call {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below /api/v1. Build it with `path`. */
  path: string;
  query?: Record<string, string | number | undefined>;
  /** Sent as JSON, unless it is a Blob or FormData. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  token?: string;
  /** Only signing in and renewing the site's own session use its cookie. */
  withCookie?: boolean;
}

/** A template tag that escapes what it inserts: path`problems/${id}`. */
export function path(parts: TemplateStringsArray, ...segments: (string | number)[]): string {
  return String.raw({ raw: parts }, ...segments.map(encodeURIComponent));
}

/** Makes one API call, and throws an ApiError unless it succeeds. */
export async function send(server: string, call: Call): Promise<Response> {
  const url = new URL(`/api/v1/${call.path}`, server);
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  const headers = new Headers(call.headers);
  if (call.token) headers.set("Authorization", `Bearer ${call.token}`);
  const body = encode(call.body);
  if (typeof body === "string") headers.set("Content-Type", "application/json");

  const credentials = call.withCookie ? "same-origin" : "omit";
  const response = await fetch(url, { method: call.method, headers, body, credentials, signal: call.signal }).catch(
    (error: unknown) => Promise.reject(call.signal?.aborted ? error : unreachable()),
  );
  if (response.ok) return response;
  // Anything but the API's own error comes from a proxy in front of it.
  const refusal: ErrorBody | undefined = await response.json().catch(() => undefined);
  throw refusal?.error ? new ApiError(refusal.error, response.status) : unreachable();
}

function encode(body: unknown): BodyInit | undefined {
  return body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body);
}

export async function readJson<T>(response: Response): Promise<T> {
  return response.status === 204 ? (undefined as T) : response.json();
}
