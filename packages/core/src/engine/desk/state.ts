import * as z from "zod";
import { openingShape, requestShape } from "./entries.js";

export const stateSchema = z
  .object({
    ...requestShape,
    /** The `seq` of the `desk-requested` entry. */
    seq: z.number(),
    /** Absent while the terminal waits for an open turn. */
    opened: z.object(openingShape).optional(),
    announced: z.enum(["opening", "waiting"]).optional(),
    isRecalled: z.boolean().optional(),
  })
  .optional();

/** A terminal's hold on the session. */
export type Visit = NonNullable<z.infer<typeof stateSchema>>;
