import * as z from "zod";

/** The zone that `/timezone` chose, and the entry that records the choice. */
export const stateSchema = z.object({ name: z.string().optional(), seq: z.number().optional() });
export type ChosenZone = z.infer<typeof stateSchema>;

export const initial = (): ChosenZone => ({});
