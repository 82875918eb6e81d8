// Some seeds begin with a support chat, whose model searches the documents in vain and hands over.
// It is a chat of its own, because the checks of the others expect an answer to every mention.

import type { ChatSettings, RunEvent, Runner, RunRequest } from "@turnkeeper/core";
import { call } from "./chores.js";
import type { Life } from "./life.js";
import type { World } from "./plots.js";

/** This folder has no documents. */
export const SUPPORT: ChatSettings = { id: "s", handover: ["9"], knowledge: import.meta.dirname };

export const hasSupportChat = (seed: number): boolean => seed % 7 === 0 && seed > 0;

async function* handOver({ signal }: RunRequest, life: Life): AsyncGenerator<RunEvent> {
  await life.gate();
  yield* call("search", { query: "refund" });
  // A model may well call the tool twice.
  for (let calls = 0; calls < 2; calls++) {
    await life.sleep(200);
    if (signal?.aborted) return yield { type: "end", outcome: "stopped" };
    yield* call("handover", { reason: "refund" });
  }
  await life.gate();
  yield { type: "end", outcome: "completed", text: "" };
}

export const withSupportChat = (runner: Runner, life: Life): Runner => ({
  ...runner,
  run: (request) =>
    request.conversation.endsWith(`:${SUPPORT.id}`) ? handOver(request, life) : runner.run(request),
});

/** Asks before and after a handover, and then mutes and unmutes the bot at random moments. */
export async function askForPeople({ random, say, pass, settle }: World): Promise<void> {
  say(SUPPORT.id, {});
  await settle();
  for (const words of [undefined, "/unmute", undefined, "/mute", undefined, "/unmute", undefined]) {
    say(SUPPORT.id, { words });
    await pass(random.pick([0, 300, 2000]));
  }
  await settle();
}
