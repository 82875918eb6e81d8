import type { Inbox } from "@turnkeeper/core/adapter";
import { backoff } from "@turnkeeper/core/adapter";
import { pause, unlessAborted } from "@turnkeeper/waiting";
import * as z from "zod";
import { anything, type Failure } from "./client.js";
import { BAD_TOKEN, isBadToken } from "./identity.js";
import type { Listening } from "./intake.js";
import type { Feed } from "./middleware.js";
import { type Settings, updateKinds } from "./options.js";
import { updateSchema } from "./wire.js";

const POLL_SECONDS = 25;
const updatesSchema = z.array(updateSchema);

/** Polls until `signal` aborts. An update is confirmed only after `feed` has accepted it. */
export async function poll(
  { client, report, stopped }: Listening,
  { inbox, feed, settings }: { inbox: Inbox; feed: Feed; settings: Settings },
  signal: AbortSignal,
): Promise<void> {
  let offset: number | undefined;
  let failures = 0;
  let deafness: string | undefined;

  function setDeaf(reason: string | undefined): void {
    if (reason !== deafness) inbox.deaf(reason);
    deafness = reason;
  }

  async function removeWebhook(): Promise<boolean> {
    const { ok } = await client.call("deleteWebhook", {}, anything, { signal });
    const message = "Removed the bot's webhook, since Telegram allows no polling while one is set.";
    if (ok) report({ level: "warn", event: "telegram-webhook-removed", message });
    return ok;
  }

  while (!signal.aborted) {
    // After a fault, a poll that does not wait shows at once that it is over.
    const timeout = deafness === undefined ? POLL_SECONDS : 0;
    const answer = await client.call(
      "getUpdates",
      { offset, timeout, allowed_updates: updateKinds(settings) },
      updatesSchema,
      { signal, timeoutSeconds: timeout + settings.timeoutSeconds },
    );
    if (signal.aborted) break;
    if (!answer.ok) {
      failures += 1;
      const wasWebhook =
        answer.code === 409 && /webhook/i.test(answer.reason) && (await removeWebhook());
      if (wasWebhook && failures === 1) continue;
      setDeaf(explain(answer));
      await pause(answer.waitMs ?? backoff(failures), signal);
      continue;
    }
    setDeaf(undefined);
    // Such a short poll succeeds even while a rival is polling, so it does not end the backoff.
    if (timeout > 0) failures = 0;
    // Ids restart at random after an idle week, and an old offset could then confirm new updates.
    offset = undefined;
    for (const update of answer.result) {
      if (signal.aborted) break;
      if (!(await unlessAborted(feed(update), signal))) {
        failures += 1;
        await pause(backoff(failures), signal);
        break;
      }
      offset = update.update_id + 1;
    }
  }
  setDeaf(undefined);
  // Spares the bot's other handlers a repeat. After a lost lead it would disturb the new leader.
  if (offset !== undefined && stopped.aborted) {
    await client.call("getUpdates", { offset, limit: 1 }, anything, { timeoutSeconds: 2 });
  }
}

function explain(failure: Failure): string {
  if (isBadToken(failure)) return BAD_TOKEN;
  if (failure.code !== 409) return failure.reason;
  return `Another program is receiving with this bot's token (${failure.reason}). Stop it, or give each its own bot.`;
}
