export * from "./contracts/channel.js";
export * from "./contracts/runner.js";
export * from "./contracts/store.js";
