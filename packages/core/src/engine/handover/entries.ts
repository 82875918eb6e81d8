import * as z from "zod";
import { callSchema, isAskedBy } from "../calls/entries.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

const { senders, requests } = callSchema.shape;

export const entries = [
  /** The model asked people to take over. The reason is empty once it has been erased. */
  entry("handed-over", { senders, requests, reason: z.string() }, (handover, target) =>
    isAskedBy(handover, target) ? { ...handover, reason: "" } : handover,
  ),
  /** This is apart from `handed-over`, so that retention can keep the mute and drop the reason. */
  entry("muted", {}, NO_WORDS),
  entry("unmuted", {}, NO_WORDS),
];
export type HandoverEntry = EntriesOf<typeof entries>;

export const log: Logs<HandoverEntry> = {
  "handed-over": () => line("info", "the model handed the conversation over to people"),
  muted: () => line("info", "muted: messages get no answer until /unmute"),
  unmuted: () => line("info", "unmuted"),
};
