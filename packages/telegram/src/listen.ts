import type { Channel } from "@turnkeeper/core/adapter";
import { backoff } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import type { Bot, Context } from "grammy";
import type { UserFromGetMe } from "grammy/types";
import type { Answer } from "./client.js";
import { BAD_TOKEN, isBadToken, isGroup, type Me, meSchema, PRIVACY_REMEDY } from "./identity.js";
import { type Connection, createIntake, type Listening, persist } from "./intake.js";
import { plugIn } from "./middleware.js";
import { type Settings, updateKinds, webhookOf } from "./options.js";
import { poll } from "./poll.js";
import { registerWebhook, serveWebhook, watchWebhook } from "./webhook.js";

/** Takes work that goes on after `listen` has resolved, and ends once the channel stops. */
export type Keep = (work: Promise<unknown>) => void;

export async function listen<C extends Context>(
  bot: Bot<C>,
  settings: Settings,
  listening: Listening,
  { connect, keep }: { connect: Parameters<Channel["listen"]>[0]; keep: Keep },
): Promise<void> {
  const { client, chats, menu, report, stopped } = listening;
  const onStop = new Promise<undefined>((resolve) => {
    stopped.addEventListener("abort", () => resolve(undefined));
  });
  let announce: (connection: Connection) => void = () => undefined;
  const connection = Promise.race([
    new Promise<Connection>((resolve) => {
      announce = resolve;
    }),
    onStop,
  ]);
  const feed = plugIn(bot, createIntake(listening, connection), report);

  const webhook = webhookOf(settings);
  if (webhook) {
    const close = await serveWebhook(
      listening,
      webhook,
      async (update) => (await connection) !== undefined && feed(update),
    );
    keep(stopped.aborted ? close() : onStop.then(close));
  }

  const getMe = (): Promise<Answer<Me>> =>
    client.call("getMe", {}, meSchema, {
      signal: stopped,
      timeoutSeconds: Math.min(10, settings.timeoutSeconds),
    });

  async function begin(me: Me, canReject: boolean): Promise<void> {
    if (!bot.isInited()) bot.botInfo = me as Me & UserFromGetMe;
    const inbox = await connect({ id: String(me.id), handle: me.username });
    await persist(listening, () => chats.open(inbox));
    announce({ me, inbox });
    if (stopped.aborted) return;
    if (settings.receive === "poll") {
      keep(inbox.lead((signal) => poll(listening, { inbox, feed, settings }, signal), stopped));
    } else if (webhook) {
      const register = (): Promise<Answer<unknown>> =>
        registerWebhook(listening, webhook, updateKinds(settings));
      const first = await register();
      if (canReject && !first.ok && first.code === 400) {
        throw new Error(
          `Telegram refused the webhook (${first.reason}). Its url must be public, with HTTPS on port 443, 80, 88 or 8443.`,
        );
      }
      keep(watchWebhook(listening, inbox, { url: webhook.url, register, first }));
    }
    keep(menu.publish());
    if (!me.can_read_all_group_messages && (chats.ids()?.some(isGroup) ?? true)) {
      const message = `Privacy mode is on, so @${me.username} does not see mentions in groups where it is not an admin. ${PRIVACY_REMEDY}`;
      report({ level: "warn", event: "telegram-privacy-mode", message });
    }
  }

  async function beginAfterOutage(first: Answer<Me>): Promise<void> {
    let answer = first;
    let told: string | undefined;
    for (let failures = 1; !answer.ok; failures += 1) {
      if (stopped.aborted) return;
      const level = isBadToken(answer) ? "error" : "warn";
      const message = level === "error" ? BAD_TOKEN : `${answer.reason}. Trying until it answers.`;
      if (message !== told) report({ level, event: "telegram-unreachable", message });
      told = message;
      await pause(answer.waitMs ?? backoff(failures), stopped);
      answer = await getMe();
    }
    await begin(answer.result, false);
  }

  const first = await getMe();
  if (first.ok) await begin(first.result, true);
  else if (isBadToken(first)) throw new Error(BAD_TOKEN);
  else keep(beginAfterOutage(first));
}
