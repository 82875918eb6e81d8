import { accessSchema } from "@turnkeeper/core";
import * as z from "zod";
import { httpUrl, nonEmpty, token } from "../config/values.js";

/** What a platform's ids of chats and people look like. */
export interface IdForm {
  pattern: RegExp;
  /** The form of a thread's id, where that differs. */
  threadPattern?: RegExp;
  /** Completes "an id, …" in a message, such as "in digits". */
  description: string;
}

const { chats, admins, blocked } = accessSchema.shape;

const chatSchema = z.preprocess(
  (chat) => (typeof chat === "object" ? chat : { id: chat }),
  chats.element.out.extend({ systemPromptFile: nonEmpty.optional() }),
);

const commonKeys = z.strictObject({
  chats: z.array(chatSchema).default([]),
  admins,
  blocked,
  token,
  apiRoot: httpUrl.optional(),
});

/** The keys that every channel's section of the config has. */
export type ChannelSection = z.output<typeof commonKeys>;

/** The schema of those keys. It refuses a name in place of an id, which would match nobody. */
export function channelSection({ pattern, description }: IdForm): typeof commonKeys {
  const message = `Expected an id, ${description}, and not a name. \`turnkeeper pair\` and /allow list a chat without one.`;
  function requireIds(list: readonly (string | { id: string })[], context: z.RefinementCtx): void {
    for (const [index, item] of list.entries()) {
      if (!pattern.test(typeof item === "string" ? item : item.id))
        context.addIssue({ code: "custom", path: [index], message });
    }
  }
  return commonKeys.extend({
    chats: z.array(chatSchema).superRefine(requireIds).default([]),
    admins: admins.superRefine(requireIds),
    blocked: blocked.unwrap().superRefine(requireIds).optional(),
  });
}
