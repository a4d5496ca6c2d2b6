import { type Call, readJson, send } from "../api/http";
import type { LTILaunch, LTIPlatform, LTIRedirect, LTIStorage } from "../api/types";
import { askPlatform } from "./frame";

async function call<T>(request: Call): Promise<T> {
  return readJson(await send(location.origin, request));
}

/** Posts some of a platform's fields to the server, which checks them all. */
function forward<T>(path: string, form: URLSearchParams, fields: string[], more?: object): Promise<T> {
  const body = Object.fromEntries(fields.map((name) => [name, form.get(name) ?? ""]));
  return call({ method: "POST", path, body: { ...body, ...more } });
}

/** Goes on to the platform, unless there is nowhere to keep the login's proof meanwhile. */
export async function beginLogin(form: URLSearchParams): Promise<boolean> {
  const fields = ["iss", "login_hint", "lti_message_hint", "client_id", "lti_deployment_id", "lti_storage_target"];
  const { url, state, proof } = await forward<LTIRedirect>("lti/logins", form, fields);
  try {
    sessionStorage.setItem(state, proof);
  } catch {
    if (!(await platformStorage(state, { subject: "lti.put_data", value: proof }))) return false;
  }
  location.replace(url);
  return true;
}

export async function finishLaunch(form: URLSearchParams): Promise<LTILaunch> {
  const state = form.get("state");
  const proof = state ? await takeProof(state) : undefined;
  return forward("lti/launches", form, ["id_token", "state", "error", "error_description", "lti_version"], { proof });
}

async function takeProof(state: string): Promise<string | undefined> {
  try {
    const proof = sessionStorage.getItem(state);
    sessionStorage.removeItem(state);
    if (proof) return proof;
  } catch {
    // This frame has no storage, so the login used the platform's.
  }
  const answer = await platformStorage(state, { subject: "lti.get_data" });
  if (typeof answer?.value !== "string") return undefined;
  void platformStorage(state, { subject: "lti.put_data", value: null }).catch(() => {}); // only tidying
  return answer.value;
}

async function platformStorage(state: string, message: { subject: string; value?: string | null }) {
  const storage = await call<LTIStorage>({ method: "GET", path: "lti/storage", query: { state } });
  return askPlatform(storage, { ...message, key: state });
}

export function register(form: URLSearchParams): Promise<LTIPlatform> {
  return forward("lti/registrations", form, ["invitation", "openid_configuration", "registration_token"]);
}
