import * as z from "zod";

export const stateSchema = z.object({
  /** The `seq` of the `muted` entry that is in force, and the time of the latest such entry. */
  mutedBy: z.number().optional(),
  mutedAt: z.number().optional(),
  /** The id of the latest turn that handed over. A quick `/unmute` must not let it ping again. */
  turn: z.number().optional(),
});
export type Handover = z.infer<typeof stateSchema>;

export const initial = (): Handover => ({});

export const isMuted = ({ handover }: { handover: Handover }): boolean =>
  handover.mutedBy !== undefined;
