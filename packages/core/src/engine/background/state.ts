import * as z from "zod";
import { workShape } from "./entries.js";

/** `hasTurn`: one of several tasks has ended, and only its turn's end can tell which are left. */
export const stateSchema = z.object({ ...workShape, hasTurn: z.boolean().optional() }).optional();

export type BackgroundWork = NonNullable<z.infer<typeof stateSchema>>;
