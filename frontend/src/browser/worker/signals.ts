// What is thrown through a guest's frames, or caught just short of them. Neither is an Error, which would cost a stack trace.
import type { Stop } from "../protocol";

/** Ends the program. */
export class Halt {
  constructor(
    readonly stop: Stop,
    readonly exitCode = 0,
    readonly detail = "",
  ) {}
}

export const ERRNO = {
  again: 6,
  badFile: 8,
  exist: 20,
  invalid: 28,
  isDir: 31,
  loop: 32,
  tooManyOpen: 33,
  nameTooLong: 37,
  notExist: 44,
  noSpace: 51,
  notDir: 54,
  notEmpty: 55,
  notSocket: 57,
  unsupported: 58,
  permission: 63,
  readOnly: 69,
  noSeek: 70,
};

/** Fails a system call. */
export class Refusal {
  constructor(readonly errno: number) {}
}

export function refuse(why: keyof typeof ERRNO): never {
  throw new Refusal(ERRNO[why]);
}
