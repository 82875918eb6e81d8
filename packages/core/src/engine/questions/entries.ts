import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const formSchema = z.object({
  kind: z.enum(["approval", "choice", "plan"]),
  /** A digest of all that was shown, by which a rerun finds the question again. */
  digest: z.string(),
  /** What Always allow would add. */
  rules: z.array(z.string()).optional(),
  choices: z.array(z.string()).optional(),
  multiple: z.boolean().optional(),
});

export type Form = z.infer<typeof formSchema>;

const approval = z.string();

export const entries = [
  entry(
    "approval-asked",
    {
      approval,
      tool: z.string(),
      expiresAt: z.number(),
      form: formSchema,
    },
    NO_WORDS,
  ),
  /** A rerun has asked the same again, so the post and any answer to it still count. */
  entry("approval-resumed", { approval, expiresAt: z.number() }, NO_WORDS),
  /** One of several choices was ticked or cleared. */
  entry("picked", { approval, choice: z.number(), on: z.boolean() }, NO_WORDS),
  entry(
    "pressed",
    {
      approval,
      allow: z.boolean(),
      by: senderSchema,
      always: z.boolean().optional(),
      choice: z.number().optional(),
      /** The message or command whose words are the answer. */
      typed: z.number().optional(),
    },
    (press, { person }) => (press.by.id === person ? { ...press, by: nameless(press.by) } : press),
  ),
  entry("approval-settled", { approval, allowed: z.boolean(), reason: z.string() }, NO_WORDS),
];
export type QuestionEntry = EntriesOf<typeof entries>;

const verdict = (allowed: boolean): string => (allowed ? "allowed" : "denied");

export const log: Logs<QuestionEntry> = {
  "approval-asked": ({ tool }) => line("info", `asked for approval of ${tool}`, { tool }),
  pressed: ({ allow, by }) => line("info", `${verdict(allow)} by ${by.id}`, { by: by.id }),
  "approval-settled": ({ allowed, reason }) =>
    line("info", `tool call ${verdict(allowed)}: ${reason}`, { allowed, reason }),
};
