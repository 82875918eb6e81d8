import { readFileSync } from "node:fs";
import * as z from "zod";

// LoCoMo (Maharana et al., 2024) has long chats between two people, and questions about them, each
// with the messages that answer it.

export interface ChatLine {
  speaker: string;
  text: string;
  at: number;
}

export interface Chat {
  lines: ChatLine[];
  questions: { question: string; query: string; evidence: ChatLine[] }[];
}

const sessionSchema = z.array(
  z.object({ speaker: z.string(), dia_id: z.string(), text: z.string() }),
);
const sampleSchema = z.object({
  conversation: z.record(z.string(), z.unknown()),
  qa: z.array(
    z.object({ question: z.string(), evidence: z.array(z.string()), category: z.number() }),
  ),
});

/** The questions of this category have no answer in the chat. */
const UNANSWERABLE = 5;

const FUNCTION_WORDS = new Set(
  `a about an and any are as at be been by can could did do does for from had has have he her hers
   him his how if in is it its of on or s she that the their them they this to was were what when
   where which who whom whose why will with would`.split(/\s+/),
);

const contentWords = (question: string): string =>
  (question.match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => !FUNCTION_WORDS.has(word.toLowerCase()))
    .join(" ");

/** From `1:56 pm on 8 May, 2023`. */
function timeOf(written: unknown): number {
  const [clock, date] = z.string().parse(written).split(" on ");
  return z.number().parse(Date.parse(`${date} ${clock} UTC`));
}

function toChat({ conversation, qa }: z.infer<typeof sampleSchema>): Chat {
  const lines = new Map<string, ChatLine>();
  for (let session = 1; `session_${session}` in conversation; session++) {
    const at = timeOf(conversation[`session_${session}_date_time`]);
    for (const { speaker, dia_id, text } of sessionSchema.parse(conversation[`session_${session}`]))
      lines.set(dia_id, { speaker, text, at });
  }
  const questions = qa
    .filter(({ category }) => category !== UNANSWERABLE)
    .map(({ question, evidence }) => ({
      question,
      query: contentWords(question),
      evidence: (evidence.join(" ").match(/D\d+:\d+/g) ?? []).flatMap((id) => lines.get(id) ?? []),
    }))
    .filter(({ evidence }) => evidence.length > 0);
  return { lines: [...lines.values()], questions };
}

export function readLocomo(file: string): Chat[] {
  try {
    return z
      .array(sampleSchema)
      .min(1)
      .parse(JSON.parse(readFileSync(file, "utf8")))
      .map(toChat);
  } catch (cause) {
    throw new Error(`${file} is not in LoCoMo's format. Give its locomo10.json.`, { cause });
  }
}
