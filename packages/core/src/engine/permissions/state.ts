import * as z from "zod";
import { modeShape, ruleShape } from "./entries.js";

export const stateSchema = z.object({
  mode: z.object({ ...modeShape, seq: z.number() }).optional(),
  rules: z.array(z.object({ ...ruleShape, seq: z.number() })),
});

export type Permissions = z.infer<typeof stateSchema>;

export const initial = (): Permissions => ({ rules: [] });
