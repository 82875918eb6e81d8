import * as z from "zod";

const jobSchema = z.object({ seq: z.number(), notBefore: z.number() });

export type Job = z.infer<typeof jobSchema>;

export const stateSchema = z.array(jobSchema);

export const initial = (): Job[] => [];
