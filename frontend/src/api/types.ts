export type * from "./generated/api";
export type * from "./generated/verdict";
