import * as z from "zod";

/** The model that `/model` chose, the chat's agent at that time, and the `seq` of the entry that says so. */
export const stateSchema = z.object({
  model: z.string().optional(),
  agent: z.string().optional(),
  seq: z.number().optional(),
});

export type ChosenModel = z.infer<typeof stateSchema>;

export const initial = (): ChosenModel => ({});
