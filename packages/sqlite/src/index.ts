export { type MemoryDatabase, sqliteInMemory } from "./memory.js";
export type { Salvaged } from "./salvage.js";
export { type SqliteOptions, type SqliteStore, sqlite, sqliteOptionsSchema } from "./sqlite.js";
