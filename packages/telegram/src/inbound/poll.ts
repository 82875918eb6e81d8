import { trackHealth } from "@turnkeeper/channel-kit";
import { backoff, type Inbox } from "@turnkeeper/core/adapter";
import { pause, unlessAborted } from "@turnkeeper/waiting";
import * as z from "zod";
import { anything, type Failure } from "../client.js";
import { BAD_TOKEN, isBadToken } from "../identity.js";
import { updateKinds } from "../options.js";
import type { Receiver } from "./listen.js";
import type { UpdateHandler } from "./middleware.js";
import { updateSchema } from "./wire.js";

const POLL_SECONDS = 25;
const updatesSchema = z.array(updateSchema);

/** Polls until `signal` aborts. An update is confirmed only after `handle` has accepted it. */
export async function poll(
  { client, settings, report, signal: stopped }: Receiver,
  inbox: Inbox,
  handle: UpdateHandler,
  signal: AbortSignal,
): Promise<void> {
  const health = trackHealth(inbox, signal);
  let offset: number | undefined;
  let failures = 0;
  let isDeaf = false;

  async function removeWebhook(): Promise<boolean> {
    const { ok } = await client.call("deleteWebhook", {}, anything, { signal });
    const message = "Removed the bot's webhook, since Telegram allows no polling while one is set.";
    if (ok) report({ level: "warn", event: "telegram-webhook-removed", message });
    return ok;
  }

  while (!signal.aborted) {
    // After a fault, a poll that does not wait shows at once that the fault is over.
    const timeout: number = isDeaf ? 0 : POLL_SECONDS;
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
      isDeaf = true;
      health("poll", explain(answer));
      await pause(answer.waitMs ?? backoff(failures), signal);
      continue;
    }
    isDeaf = false;
    health("poll", undefined);
    // A poll that does not wait succeeds even while a rival is polling, so it does not end the backoff.
    if (timeout > 0) failures = 0;
    // Ids restart at random after an idle week, and an old offset could then confirm new updates.
    offset = undefined;
    for (const update of answer.result) {
      if (signal.aborted) break;
      if (!(await unlessAborted(handle(update), signal))) {
        failures += 1;
        await pause(backoff(failures), signal);
        break;
      }
      offset = update.update_id + 1;
    }
  }
  // Confirming the last updates spares the bot's other handlers a repeat. A machine that has only
  // lost the lead must not do so, since its call would interrupt the new leader's poll.
  if (offset !== undefined && stopped.aborted) {
    await client.call("getUpdates", { offset, limit: 1 }, anything, { timeoutSeconds: 2 });
  }
}

function explain(failure: Failure): string {
  if (isBadToken(failure)) return BAD_TOKEN;
  if (failure.code !== 409) return failure.reason;
  return `Another program is receiving with this bot's token (${failure.reason}). Stop it, or give each its own bot.`;
}
