import * as z from "zod";
import { modeShape, ruleShape } from "./entries.js";

/** The entry that made a grant. */
const origin = { seq: z.number(), at: z.number() };

export const stateSchema = z.object({
  mode: z.object({ ...modeShape, ...origin }).optional(),
  rules: z.array(z.object({ ...ruleShape, ...origin })),
  /** When a lasting rule was last revoked. */
  lastingRevokedAt: z.number().optional(),
});

export type Permissions = z.infer<typeof stateSchema>;

export const initial = (): Permissions => ({ rules: [] });
