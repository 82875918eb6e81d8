export * from "./contracts/channel.js";
export * from "./contracts/store.js";
