// Plays the Messages API's prompt cache, so that a scenario's bill can be worked out.

import { createHash } from "node:crypto";
import * as z from "zod";
import { asBlocks } from "./request.js";

/** The input of one request in tokens, as the API's `usage` names them. */
export interface InputUsage {
  input_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
  cache_creation: { ephemeral_5m_input_tokens: number; ephemeral_1h_input_tokens: number };
}

const BYTES_PER_TOKEN = 4;
const LEAST_TOKENS = 1024;
/** A mark finds an entry that ends at most this many blocks before it. */
const LOOKBACK_BLOCKS = 20;
const LIFETIMES = { "5m": 5 * 60_000, "1h": 60 * 60_000 };

export const tokensIn = (text: string): number =>
  Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

const markSchema = z.object({ ttl: z.enum(["5m", "1h"]).default("5m") });
const blocksSchema = z.preprocess(
  asBlocks,
  z.array(z.looseObject({ cache_control: markSchema.nullish(), text: z.string().optional() })),
);
const promptSchema = z.object({
  model: z.string(),
  tools: blocksSchema.default([]),
  system: blocksSchema.default([]),
  messages: z.array(z.object({ content: blocksSchema })),
});

/** The prompt up to the end of one of its blocks. */
interface Prefix {
  digest: string;
  tokens: number;
  /** Set where the block has `cache_control`. */
  ttl: keyof typeof LIFETIMES | undefined;
}

function prefixesOf(body: string): Prefix[] {
  const { model, tools, system, messages } = promptSchema.parse(JSON.parse(body));
  const prompt = system.filter(({ text }) => !text?.startsWith("x-anthropic-billing-header"));
  const blocks = [...tools, ...prompt, ...messages.flatMap(({ content }) => content)];
  const hash = createHash("sha256").update(model);
  let tokens = 0;
  return blocks.map(({ cache_control: mark, ...block }) => {
    const content = block.text ?? JSON.stringify(block);
    tokens += tokensIn(content);
    return { digest: hash.update(`${content}\0`).copy().digest("hex"), tokens, ttl: mark?.ttl };
  });
}

/** Makes the function that meters each request's body, at the time that `now` gives. */
export function createPromptCache(now: () => number): (body: string) => InputUsage {
  const entries = new Map<string, { lifetime: number; usedAt: number }>();
  const isLive = ({ digest }: Prefix): boolean => {
    const entry = entries.get(digest);
    return entry !== undefined && now() - entry.usedAt <= entry.lifetime;
  };

  return (body) => {
    const prefixes = prefixesOf(body);
    const isNearMark = (at: number): boolean =>
      prefixes.slice(at, at + LOOKBACK_BLOCKS + 1).some(({ ttl }) => ttl);
    const hit = prefixes.findLast((prefix, at) => isLive(prefix) && isNearMark(at));
    const used = hit && entries.get(hit.digest);
    if (used) used.usedAt = now();
    const read = hit?.tokens ?? 0;
    const written = { "5m": 0, "1h": 0 };
    let cached = read;
    for (const { digest, tokens, ttl } of prefixes) {
      if (!ttl || tokens < LEAST_TOKENS) continue;
      entries.set(digest, { lifetime: LIFETIMES[ttl], usedAt: now() });
      written[ttl] += Math.max(0, tokens - cached);
      cached = Math.max(cached, tokens);
    }
    return {
      input_tokens: (prefixes.at(-1)?.tokens ?? 0) - cached,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: cached - read,
      cache_creation: {
        ephemeral_5m_input_tokens: written["5m"],
        ephemeral_1h_input_tokens: written["1h"],
      },
    };
  };
}
