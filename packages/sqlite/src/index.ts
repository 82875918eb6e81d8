export { type MemoryDatabase, sqliteInMemory } from "./memory.js";
export { type SqliteOptions, sqlite, sqliteOptionsSchema } from "./sqlite.js";
