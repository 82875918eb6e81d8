// The body of `POST /send`.

import { randomUUID } from "node:crypto";
import { decodeText } from "@turnkeeper/decoding";
import * as z from "zod";
import { BadInput } from "../bad-input.js";

const words = z.string().refine((text) => text.trim() !== "", { error: "It cannot be blank." });

const bodySchema = z
  .strictObject({
    conversation: z.string().trim(),
    // A CI system's run id is often a number.
    key: z
      .union([z.string(), z.int().transform(String)], {
        error: "It must be a string or a whole number.",
      })
      .pipe(z.string().min(1).max(200))
      .optional(),
    prompt: words.optional(),
    text: words.optional(),
    data: z.unknown().optional(),
  })
  .refine(({ prompt, text }) => (prompt === undefined) !== (text === undefined), {
    error: 'Give either "prompt", which the model answers, or "text", which is posted as it is.',
  });

export interface Trigger {
  conversation: string;
  message: { text: string; key: string; prompt: boolean; data: string | undefined };
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(decodeText(body) ?? "");
  } catch {
    // The parser's own message would quote the body.
    throw new BadInput("The body is not JSON. Build it with a tool that escapes text, such as jq.");
  }
}

function dataAsText(data: unknown): string | undefined {
  if (data === undefined || data === null) return undefined;
  try {
    return typeof data === "string" ? data : JSON.stringify(data, null, 2);
  } catch {
    throw new BadInput("data: It is nested too deeply. Send the part that matters, or a string.");
  }
}

export function parseTrigger(body: Buffer): Trigger {
  const parsed = bodySchema.safeParse(parseJson(body));
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
    throw new BadInput(faults.join("\n"));
  }
  const { conversation, key = randomUUID(), prompt, text, data } = parsed.data;
  return {
    conversation,
    message: {
      text: prompt ?? text ?? "",
      key,
      prompt: prompt !== undefined,
      data: dataAsText(data),
    },
  };
}
