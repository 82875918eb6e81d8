export type * from "./chat.js";
export * from "./discord/index.js";
export * from "./model/index.js";
export * from "./postgres/index.js";
export * from "./telegram/index.js";
