import * as z from "zod";

/** The latest messages that asked for no turn, and that no turn has been given. */
export const stateSchema = z.array(z.object({ seq: z.number(), sender: z.string() }));

export type Unaddressed = z.infer<typeof stateSchema>;

export const initial = (): Unaddressed => [];
