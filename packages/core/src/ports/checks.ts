// Whatever an adapter returns is checked here, before a decision or an entry rests on it.

import * as z from "zod";
import { attachmentSchema, type InboundMessage, messageSchema } from "../chat/message.js";
import type { Part, SendOutcome } from "./channel.js";
import { callOutcomeSchema, failureSchema, figureSchema, usageSchema } from "./run-outcome.js";
import type { CallView, LastInput, RunEnd, RunEvent } from "./runner.js";

/** Names the fields that are wrong, and never their values, which may be somebody's words. */
export function check<T>(what: string, schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const fields = error.issues.map(({ path }) => path.join(".") || "its type");
  throw new Error(`${what} is not valid. Check ${[...new Set(fields)].slice(0, 5).join(", ")}.`);
}

const LATEST_DATE = 8e15;
const ending = {
  type: z.literal("end"),
  sessionId: z.string().min(1).optional().catch(undefined),
  usage: usageSchema.optional().catch(undefined),
  compacted: z.boolean().optional().catch(undefined),
  background: z.array(z.string()).optional().catch(undefined),
};
const endSchema: z.ZodType<RunEnd> = z.discriminatedUnion("outcome", [
  z.object({ ...ending, outcome: z.literal("completed"), text: z.string().catch("") }),
  z.object({ ...ending, outcome: z.literal("stopped") }),
  z.object({
    ...ending,
    outcome: z.literal("failed"),
    failure: failureSchema.catch("other"),
    detail: z.string().catch(""),
    summary: z.string().optional().catch(undefined),
    resetsAt: z.number().positive().max(LATEST_DATE).optional().catch(undefined),
  }),
]);

const respond = z.custom((value) => typeof value === "function");
const options = z.record(z.string(), z.unknown()).optional();
const viewSchema: z.ZodType<CallView> = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("command"), command: z.string(), options }),
  z.object({
    kind: z.literal("change"),
    path: z.string(),
    before: z.string(),
    after: z.string(),
    options,
  }),
  z.object({ kind: z.literal("network"), host: z.string(), options }),
]);
const EVENTS = new Map<unknown, z.ZodType>([
  ["draft", z.object({ text: z.string() })],
  ["text", z.object({ text: z.string() })],
  ["activity", z.object({ tool: z.string(), step: z.string().optional() })],
  ["tool", z.object({ name: z.string(), respond })],
  [
    "call",
    z.object({
      id: z.string(),
      tool: z.string(),
      readOnly: z.boolean(),
      view: viewSchema.optional(),
      subagent: z.string().optional(),
      respond,
    }),
  ],
  [
    "call-ended",
    z.object({
      id: z.string(),
      outcome: callOutcomeSchema,
      result: z.string(),
      respond,
    }),
  ],
  ["compacting", z.object({ done: z.boolean() })],
  ["step", z.object({ respond })],
  [
    "permission",
    z.object({
      call: z.string().optional(),
      tool: z.string(),
      rules: z.array(z.string()).optional(),
      view: viewSchema.optional(),
      lasting: z.boolean().optional(),
      respond,
    }),
  ],
  [
    "question",
    z.object({
      text: z.string(),
      choices: z.array(z.object({ label: z.string() })),
      multiple: z.boolean(),
      respond,
    }),
  ],
  ["plan", z.object({ text: z.string(), respond })],
  [
    "tasks",
    z.object({
      tasks: z.array(
        z.object({ title: z.string(), status: z.enum(["pending", "running", "done"]) }),
      ),
    }),
  ],
]);

/** Gives nothing for a kind of event that this release does not know. */
export function checkRunEvent(event: RunEvent): RunEvent | undefined {
  if (event.type === "end") return check("The runner's end event", endSchema, event);
  if (event.type === "usage") return { ...event, usage: usageSchema.catch({}).parse(event.usage) };
  const schema = EVENTS.get(event.type);
  if (schema) check(`The runner's ${event.type} event`, schema, event);
  return schema && event;
}

const lastInputSchema = z.object({ at: z.number(), answered: z.boolean() }).optional();
export const checkLastInput = (last: unknown): LastInput | undefined =>
  check("The runner's last input", lastInputSchema, last);

const reason = z.string().catch("the channel gave no reason");
const sendOutcomeSchema: z.ZodType<SendOutcome> = z.discriminatedUnion("outcome", [
  z.object({ outcome: z.literal("sent"), id: z.coerce.string() }),
  z.object({ outcome: z.literal("later"), reason, waitMs: figureSchema }),
  z.object({ outcome: z.literal("refused"), reason, threadGone: z.boolean().optional() }),
  z.object({ outcome: z.literal("unknown"), reason, serverError: z.boolean().optional() }),
]);
export const checkSendOutcome = (outcome: unknown): SendOutcome =>
  check("The channel's outcome", sendOutcomeSchema, outcome);

export const partsSchema = z.array(z.looseObject({ text: z.string() }));
export function checkParts(parts: Part[]): Part[] {
  check("What the channel rendered", partsSchema, parts);
  return parts;
}

const attachments = z.array(attachmentSchema.extend({ bytes: figureSchema })).optional();
const inboundSchema = messageSchema.extend({
  sentAt: z.number().min(0).max(LATEST_DATE).catch(-1),
  attachments,
  callsBot: z.coerce.boolean().default(false),
  fromBot: z.coerce.boolean().default(false),
  background: z.boolean().optional(),
  rolesOf: z.record(z.string(), z.array(z.string())).optional(),
});
export function checkInbound(message: unknown, now: number): InboundMessage {
  const checked = check("The channel's message", inboundSchema, message);
  return checked.sentAt < 0 ? { ...checked, sentAt: now } : checked;
}
