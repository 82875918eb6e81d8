export { backupSqlite } from "./backup.js";
export { type MemoryDatabase, sqliteInMemory } from "./memory.js";
export type { Salvaged } from "./salvage.js";
export { type SqliteOptions, type SqliteStore, sqlite, sqliteOptionsSchema } from "./sqlite.js";
