export { findPostgres, postgresForTests } from "./find.js";
export { type ScratchPostgres, startPostgres } from "./server.js";
