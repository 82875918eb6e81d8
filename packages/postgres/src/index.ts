export { type PostgresOptions, postgresOptionsSchema, postgresUrlSchema } from "./options.js";
export { type PostgresStore, postgres } from "./store.js";
