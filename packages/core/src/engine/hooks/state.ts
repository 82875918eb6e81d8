import * as z from "zod";
import { markSchema } from "../kernel/mark.js";
import { endReasonSchema } from "../session/entries.js";

const endedSchema = z.object({
  id: z.number(),
  reason: endReasonSchema,
  from: markSchema,
  upTo: markSchema,
  hooks: z.array(z.object({ name: z.string(), failures: z.number(), notBefore: z.number() })),
});

export type Ended = z.infer<typeof endedSchema>;

/** The sessions whose hooks have not all run. */
export const stateSchema = z.array(endedSchema);

export const initial = (): Ended[] => [];
