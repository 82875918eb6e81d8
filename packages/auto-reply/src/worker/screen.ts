import * as z from "zod";
import type { Conversation } from "../scope.js";
import { reportFault } from "../supervision/faults.js";
import { supervise } from "../supervision/supervise.js";

const resultSchema = z.string().nullish();

/** Gives the text after `beforeSend`, or nothing if it is withheld. Only an abandoned call rejects. */
export async function screen(
  conversation: Conversation,
  text: string,
): Promise<string | undefined> {
  const { scope, address, abandoned } = conversation;
  try {
    const result = await supervise(
      "It",
      scope.policy.limits.callbackSeconds,
      (signal) => scope.beforeSend?.(text, { address, signal }),
      abandoned,
    );
    const { data, error } = resultSchema.safeParse(result);
    if (error) throw new Error("It must return a string, or undefined to withhold the reply.");
    return data?.trim() ? data : undefined;
  } catch (error) {
    if (abandoned.aborted) throw error;
    const what = "beforeSend failed, so a reply is withheld";
    reportFault(conversation, { event: "before-send-failed", what }, error, [text]);
    return undefined;
  }
}
