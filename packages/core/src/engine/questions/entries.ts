import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { grantShape } from "../permissions/entries.js";

export const formSchema = z.object({
  kind: z.enum(["approval", "choice", "plan"]),
  /** A digest of all that was shown, by which a rerun finds the question again. */
  digest: z.string(),
  /** The rules that Always allow would add. */
  rules: z.array(z.string()).optional(),
  /** The host that a network request names. */
  host: z.string().optional(),
  /** The runner cannot keep a yes to one call, so every yes adds the `rules`. */
  lasting: z.boolean().optional(),
  /** The call repeats one that has run, or may have. */
  isRepeat: z.boolean().optional(),
  /** The runner and the profile that asked. An answer counts for no other. */
  askedBy: z.object(grantShape).optional(),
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
      /** The post is not edited when the question is over. */
      keepsPost: z.boolean().optional(),
    },
    (asked, { notices }) => {
      if (!notices) return asked;
      const choices = asked.form.choices?.map(() => "");
      return { ...asked, form: { ...asked.form, rules: undefined, host: undefined, choices } };
    },
  ),
  /** A rerun has asked the same question again, so the old post and any answer still count. */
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
  /** A voice note that might have answered a question could not be turned into words. */
  entry("voice-unheard", { message: z.number() }, NO_WORDS),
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
