// Some seeds begin with alerts in a chat of their own. The sender tries each until it is stored.

import type { ChatSettings, RunEvent, Runner, RunRequest } from "@turnkeeper/core";
import type { Life } from "./life.js";
import type { World } from "./plots.js";

export const ALERTS: ChatSettings = { id: "t" };
export const ALERT_KEYS: readonly string[] = ["disk", "build"];

export const hasAlerts = (seed: number): boolean => seed % 11 === 5;

/** Names the last alert that its input quotes. Each run is a new session, so it needs a recap. */
async function* explain({ input }: RunRequest, life: Life): AsyncGenerator<RunEvent> {
  await life.sleep(200);
  const quoted = JSON.stringify(input)
    .match(/(?<=<chat-file [^>]*>\\nbody-)\w+/g)
    ?.at(-1);
  yield { type: "end", outcome: "completed", text: `about-${quoted}` };
}

export const withAlerts = (runner: Runner, life: Life): Runner => ({
  ...runner,
  run: (request) =>
    request.conversation.endsWith(`:${ALERTS.id}`) ? explain(request, life) : runner.run(request),
});

export async function sendAlerts({ send, settle }: World): Promise<void> {
  for (const key of ALERT_KEYS)
    await send(ALERTS.id, { key, text: "Why?", prompt: true, data: `body-${key}` });
  await settle();
}
