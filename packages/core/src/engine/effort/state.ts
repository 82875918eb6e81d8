import * as z from "zod";

/** The level that `/effort` chose, and the `seq` of the entry that says so. */
export const stateSchema = z.object({ level: z.string().optional(), seq: z.number().optional() });

export type ChosenEffort = z.infer<typeof stateSchema>;

export const initial = (): ChosenEffort => ({});
