import * as z from "zod";
import { partsSchema } from "../../ports/checks.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";
import { storedFileSchema } from "../kernel/stored-file.js";

const fileSchema = z.union([storedFileSchema, z.object({ name: z.string(), text: z.string() })]);
export type OutFile = z.infer<typeof fileSchema>;

export const replyShape = {
  source: z.enum(["tool", "text", "post", "notice", "approval", "preview", "status"]),
  text: z.string(),
  key: z.string(),
  /** The turn that the reply belongs to. */
  turn: z.number().optional(),
  replyTo: z.string().optional(),
  /** The messages whose words a notice repeats, each by its id or by the `seq` of its entry. */
  quotes: z.array(z.union([z.string(), z.number()])).optional(),
  buttons: z.array(z.object({ label: z.string(), value: z.string() })).optional(),
  /** The ids of the people and roles whom the reply notifies. */
  ping: z.array(z.string()).optional(),
  /** The chat gets this file instead of the text. The text only names the file, for the history. */
  file: fileSchema.optional(),
  /**
   * The `seq` of a reply that keeps failing. This reply is a notice about that one. It goes ahead of
   * the others and has one attempt, to test whether the chat takes anything at all.
   */
  probes: z.number().optional(),
};

export const renderingShape = {
  parts: partsSchema,
  /** The channel could not render the reply, so the parts are plain text. */
  plain: z.boolean().optional(),
  /** Only this many parts hold the reply's text. The rest are the notice that the reply was cut. */
  cutAfter: z.number().optional(),
  /** The last part is a file with the whole text. */
  asFile: z.boolean().optional(),
};

export const entries = [
  entry("reply", replyShape, (reply, { messages, notices }) =>
    messages?.has(reply.seq) ||
    reply.quotes?.some((id) => messages?.has(id)) ||
    (notices && !isSpeech(reply) && reply.source !== "preview")
      ? { ...reply, text: "", file: undefined, buttons: undefined }
      : reply,
  ),
  /** `beforeSend` changed or withheld a reply. The original text is not kept. */
  entry(
    "screened",
    { turn: z.number().optional(), verdict: z.enum(["changed", "withheld"]) },
    NO_WORDS,
  ),
  /** An earlier worker left this reply untried, so rendering the reply may have crashed that worker. */
  entry("rendering", { reply: z.number() }, NO_WORDS),
  /** Records how a long reply is split, so that a later release goes on with the same parts. */
  entry("rendered", { reply: z.number(), ...renderingShape }, (rendered, { messages, notices }) =>
    notices || messages?.has(rendered.reply) ? { ...rendered, parts: [] } : rendered,
  ),
  /** The part keeps failing while other posts arrive, so from now on it is sent as plain text. */
  entry("send-failing", { reply: z.number() }, NO_WORDS),
  /** The attempt counts as a failure. A crash does not, nor does a wait that the platform asked for. */
  entry("send-failed", { reply: z.number() }, NO_WORDS),
  entry("sending", { reply: z.number(), part: z.number() }, NO_WORDS),
  entry(
    "send-deferred",
    {
      reply: z.number(),
      until: z.number(),
      reason: z.string(),
      /** The attempt may have arrived, so the next one may show the part twice. */
      mayDouble: z.boolean().optional(),
      /** The platform answered with a server error, which does not use up the part's one resend. */
      serverError: z.boolean().optional(),
      /** The reply's thread no longer exists, so the next attempt posts in the thread's chat. */
      threadGone: z.boolean().optional(),
      /** The attempt's worker died, so the attempt says nothing about the network. */
      crashed: z.boolean().optional(),
      /** The preview could not be edited, so the next attempt posts afresh. */
      dropsPreview: z.boolean().optional(),
      /** The next attempt begins again at the reply's first part. */
      restarts: z.boolean().optional(),
    },
    NO_WORDS,
  ),
  entry(
    "part-ended",
    {
      reply: z.number(),
      part: z.number(),
      outcome: z.enum(["sent", "refused", "expired", "unconfirmed"]),
      id: z.string().optional(),
      reason: z.string().optional(),
    },
    NO_WORDS,
  ),
  entry("reply-ended", { reply: z.number() }, NO_WORDS),
  /** The assistant's speech, as far as the chat received it. */
  entry("said", { reply: z.number(), text: z.string() }, (said, { messages }) =>
    messages?.has(said.reply) ? { ...said, text: "" } : said,
  ),
];
export type OutboxEntry = EntriesOf<typeof entries>;

export const log: Logs<OutboxEntry> = {
  reply: ({ source }) => line("debug", `reply recorded: ${source}`, { source }),
  screened: ({ verdict }) => line("info", `beforeSend ${verdict} a reply`, { verdict }),
  rendered({ reply, plain, cutAfter }) {
    if (cutAfter !== undefined)
      return line("warn", `reply ${reply} is cut after ${cutAfter} parts: see limits.parts`, {
        reply,
      });
    return !!plain && line("warn", `reply ${reply} goes as plain text`, { reply });
  },
  "send-failing": ({ reply }) =>
    line("warn", `reply ${reply} keeps failing, and is tried as plain text`, { reply }),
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

/** Whether a reply only shows that work goes on. Such a reply is never sent twice. */
export const isTemporary = ({ source }: { source: z.infer<typeof replyShape.source> }): boolean =>
  source === "preview" || source === "status";

/** Whether a reply is the assistant's own words, which history and memory keep. */
export const isSpeech = ({ source }: { source: z.infer<typeof replyShape.source> }): boolean =>
  source === "tool" || source === "text" || source === "post";
