import * as z from "zod";
import { entry, type Logs, line } from "../feature.js";

export const replyShape = {
  source: z.enum(["tool", "text", "post", "notice", "approval", "preview"]),
  text: z.string(),
  key: z.string(),
  /** The turn that it belongs to. */
  turn: z.number().optional(),
  replyTo: z.string().optional(),
  buttons: z.array(z.object({ label: z.string(), value: z.string() })).optional(),
};

export const entries = [
  entry("reply", replyShape),
  entry("sending", { reply: z.number(), part: z.number() }),
  entry("send-deferred", {
    reply: z.number(),
    until: z.number(),
    reason: z.string(),
    /** The attempt may have arrived, so the next one may show the part twice. */
    mayDouble: z.boolean().optional(),
    /** The attempt's worker died, so it says nothing about the network. */
    crashed: z.boolean().optional(),
    /** The preview could not be edited, so the next attempt posts afresh. */
    dropsPreview: z.boolean().optional(),
  }),
  entry("part-ended", {
    reply: z.number(),
    part: z.number(),
    outcome: z.enum(["sent", "refused", "expired", "unconfirmed"]),
    id: z.string().optional(),
    reason: z.string().optional(),
  }),
  entry("reply-ended", { reply: z.number() }),
  /** The assistant's speech, as far as the chat received it. */
  entry("said", { reply: z.number(), text: z.string() }),
];

export const redoable = ["reply"];

export const log: Logs = {
  reply: ({ source }) => line("debug", `reply recorded: ${source}`, { source }),
  "send-deferred"({ reply, reason, mayDouble = false, until }) {
    const what = `reply ${reply} will be sent again${mayDouble ? ", a possible duplicate" : ""}`;
    return line("warn", `${what}: ${reason}`, { reply, mayDouble, until });
  },
  "part-ended"({ reply, part, outcome, reason }) {
    const what = `reply ${reply}, part ${part + 1}: ${outcome}${reason ? `: ${reason}` : ""}`;
    return line(outcome === "sent" ? "debug" : "error", what, { reply, part, outcome });
  },
  "reply-ended": ({ reply }) => line("debug", `reply ${reply} has left the outbox`, { reply }),
};
