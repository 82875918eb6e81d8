import * as z from "zod";
import { toldShape } from "./entries.js";

const toldSchema = z.object({ ...toldShape, at: z.number() });
export type Told = z.infer<typeof toldSchema>;

export const stateSchema = z.array(toldSchema);
export const initial = (): Told[] => [];
