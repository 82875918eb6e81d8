import * as z from "zod";
import type { Session } from "../session/state.js";
import { factShape } from "./entries.js";

const factSchema = z.object({ ...factShape, seq: z.number(), at: z.number() });

export const stateSchema = z.array(factSchema);
export const initial = (): Fact[] => [];

/** `conversation` is set on a fact that another of the same person's direct chats keeps. */
export type Fact = z.infer<typeof factSchema> & { conversation?: string };

/** The same person's direct chats on other platforms, whose facts this chat shares. */
export type Joined = readonly {
  conversation: string;
  state: { facts: Fact[]; session: Session };
}[];
