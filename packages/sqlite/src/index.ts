export { backupSqlite } from "./maintenance/backup.js";
export type { Salvaged } from "./maintenance/salvage.js";
export { type MemoryDatabase, sqliteInMemory } from "./memory.js";
export { type SqliteOptions, type SqliteStore, sqlite, sqliteOptionsSchema } from "./sqlite.js";
