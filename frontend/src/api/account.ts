import { signal } from "@preact/signals";
import { forgetDrafts, Kept, remember, whenChanged } from "../lib/storage";
import { ApiError } from "./errors";
import { type Call, readJson, send } from "./http";
import type { Guest, Login, Registration, Role, Session, Setup, User } from "./types";

const RANKS: Role[] = ["guest", "user", "teacher", "admin", "superuser"];
const RENEW_EARLY_MS = 30_000;

export type AccountKind = "site" | "embed" | "course";

export function hasRole(user: User | undefined, role: Role): boolean {
  return RANKS.indexOf(user?.role ?? "guest") >= RANKS.indexOf(role);
}

/**
 * Who the visitor is: a user, or else a guest.
 * The site keeps its refresh token in a cookie. An embed never touches that cookie, and keeps its own lesser token.
 * A learning platform's course keeps its token for the life of the page, and has no guests.
 */
export class Account {
  readonly user = signal<User | undefined>(undefined);
  /** False until an earlier session has been resumed or found absent. */
  readonly known = signal(false);
  /** Counts sign-outs in any tab. At each, whatever shows the person's work must drop it. */
  readonly departures = signal(0);
  /** The server has ended a course's session. The user stays, so that what they were writing stays on the page. */
  readonly lapsed = signal(false);
  private access?: { token: string; renewAt: number };
  private renewal?: Promise<void>;
  private enrolment?: Promise<void>;
  private readonly guest: Kept<string>;
  private readonly refreshToken: Kept<string>;

  constructor(
    private readonly server: string,
    readonly kind: AccountKind,
  ) {
    this.guest = new Kept(kind === "course" ? undefined : `guest:${server}`);
    this.refreshToken = new Kept(kind === "course" ? undefined : `refresh:${server}`);
    whenChanged(`signed-out:${server}`, () => this.depart());
  }

  get guestToken(): string | undefined {
    return this.guest.get();
  }

  /** The token to send, renewed if it is about to expire. */
  async token(): Promise<string | undefined> {
    if (!this.known.peek() || (this.access && Date.now() > this.access.renewAt)) await this.renew();
    return this.access?.token ?? this.guestToken;
  }

  /** As `token`, but a stranger first becomes a guest, who owns their work and has a rate limit of their own. */
  async identify(): Promise<string | undefined> {
    if (await this.token()) return this.token();
    if (this.kind === "course") throw new ApiError({ code: "sign_in_required", message: "This session has ended." });
    this.enrolment ??= this.post<Guest>("guests")
      .then(({ token }) => this.guest.set(token))
      .finally(() => {
        this.enrolment = undefined;
      });
    await this.enrolment;
    return this.guestToken;
  }

  /** Replaces a token that the server has refused. */
  async refused(token: string): Promise<void> {
    if (token === this.guestToken) this.guest.set(undefined);
    else if (token === this.access?.token) await this.renew();
  }

  async signIn(route: "sessions" | "register" | "setup", form: Login | Registration | Setup): Promise<void> {
    this.begin(await this.post<Session>(route, { ...form, cookie: true, guest_token: this.guestToken }));
  }

  /** Starts using a new session, which has taken over the guest's work. */
  begin(session: Session): void {
    this.guest.set(undefined);
    this.keep(session);
  }

  /** Ends the session, and leaves the browser's drafts alone. */
  async endSession(): Promise<void> {
    await this.token();
    if (this.access) await this.call({ method: "DELETE", path: "sessions/current", token: this.access.token });
  }

  async signOut(): Promise<void> {
    await this.endSession();
    remember(`signed-out:${this.server}`, Date.now());
    this.depart();
  }

  /** Leaves nothing for the next person at a shared computer. */
  private depart(): void {
    forgetDrafts();
    this.keep(undefined);
    this.departures.value++;
  }

  private renew(): Promise<void> {
    this.renewal ??= this.refresh().finally(() => {
      this.renewal = undefined;
    });
    return this.renewal;
  }

  private async refresh(): Promise<void> {
    const refresh_token = this.kind === "site" ? undefined : this.refreshToken.get();
    if (this.kind !== "site" && !refresh_token) return this.keep(undefined);
    try {
      this.keep(await this.post<Session>("sessions/refresh", { refresh_token }));
    } catch (error) {
      if (!(error instanceof ApiError && (error.status === 401 || error.status === 403))) throw error;
      if (this.kind !== "course") return this.keep(undefined);
      this.access = undefined;
      this.lapsed.value = true;
    }
  }

  private keep(session: Session | undefined): void {
    this.access = session && {
      token: session.access_token,
      renewAt: Date.now() + session.expires_in * 1000 - RENEW_EARLY_MS,
    };
    if (this.kind !== "site") this.refreshToken.set(session?.refresh_token);
    this.user.value = session?.user;
    this.known.value = true;
  }

  private async post<T>(path: string, body?: unknown): Promise<T> {
    return readJson(await this.call({ method: "POST", path, body }));
  }

  private call(call: Call): Promise<Response> {
    return send(this.server, { ...call, withCookie: this.kind === "site" });
  }
}
