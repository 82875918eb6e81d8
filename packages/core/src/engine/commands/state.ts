import * as z from "zod";

export const stateSchema = z.object({ model: z.string().optional(), seq: z.number().optional() });

export type ChosenModel = z.infer<typeof stateSchema>;

export const initial = (): ChosenModel => ({});
