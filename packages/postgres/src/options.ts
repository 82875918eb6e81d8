import { hostname } from "node:os";
import * as z from "zod";

const URL_FORM = "Write the database as postgres://user:password@host:5432/name";

export const postgresUrlSchema = z
  .string(`${URL_FORM}.`)
  .regex(/^postgres(ql)?:\/\//, { error: `${URL_FORM}.`, abort: true })
  // A URL for a Unix socket has no host, which `URL` refuses after a user name.
  .refine((url) => URL.canParse(url.replace("@/", "@host/")), {
    error: `${URL_FORM}, with any # / ? or @ in the password percent-encoded.`,
  });

export const postgresOptionsSchema = z.strictObject({
  /** Names this node's disk. Keep it the same across restarts, and different for each disk. */
  machine: z.string().min(1).max(200).default(hostname),
  /** The schema that holds the store's tables. */
  schema: z
    .string()
    .regex(/^(?!pg_)[a-z_][a-z0-9_]{0,44}$/, {
      error: "Use up to 45 lower-case letters, digits and underscores, with no digit or pg_ first.",
    })
    .default("turnkeeper"),
  /** How many conversations this node holds at once. The rest go to other nodes, or wait. */
  maxHolds: z.int().min(1).default(100),
  /** The size of the pool. A started store has one more, for notifications and heartbeats. */
  connections: z.int().min(2).default(10),
});
export type PostgresOptions = z.input<typeof postgresOptionsSchema>;
export type Settings = z.output<typeof postgresOptionsSchema>;
