export * from "./folders.js";
export * from "./inbox.js";
export * from "./jobs.js";
export * from "./leftovers.js";
export * from "./os.js";
export * from "./paths.js";
export * from "./read-file.js";
export * from "./reaper.js";
