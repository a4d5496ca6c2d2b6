import type { ClientMessage } from "../api/types";

export type Control = Pick<ClientMessage, "type" | "data">;

/** What the person has typed and pressed. A program that starts again elsewhere is given all of it again. */
export class Controls {
  private readonly history: Control[] = [];
  private target?: (control: Control) => void;

  get stopped(): boolean {
    return this.history.some(({ type }) => type === "cancel");
  }

  send(control: Control): void {
    this.history.push(control);
    this.target?.(control);
  }

  attach(target: (control: Control) => void): void {
    this.target = target;
    for (const control of this.history) target(control);
  }

  detach(): void {
    this.target = undefined;
  }
}
