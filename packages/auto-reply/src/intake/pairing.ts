import type { InboundMessage, Place } from "@turnkeeper/core";
import {
  changeAccess,
  type Entry,
  judgeCode,
  type NewEntry,
  PAIRING_JOURNAL,
  PAIRING_REACH,
  readCode,
} from "@turnkeeper/core/internal";
import { digest } from "../digest.js";
import { type BotScope, conversationAt, policyAt } from "../scope.js";
import { reader, retryStore } from "../store/calls.js";
import { record } from "../store/shared-journal.js";

/**
 * Makes the sender an admin if the message is a valid pairing code, and resolves to whether it was.
 * Every write has a key, so a message that is delivered again after a crash finishes the job.
 */
export async function takePairingCode(
  scope: BotScope,
  place: Place,
  message: InboundMessage,
): Promise<boolean> {
  const typed = readCode(message, scope.bot.handle, scope.access.value.restore);
  if (!typed) return false;
  const at = Date.now();
  const { id } = message.sender;
  const claim = digest([conversationAt(scope, place), message.id]);
  const guess = { code: digest(typed), sender: digest([scope.channel.platform, id]), claim };
  const recordPairing = (key: string, entry: NewEntry): Promise<boolean> =>
    record(scope, { conversation: PAIRING_JOURNAL, key, entry });
  const read = (): Promise<Entry[]> =>
    reader(scope.store, PAIRING_JOURNAL)({ newestFirst: true, limit: PAIRING_REACH });
  const judge = async (): Promise<string> =>
    judgeCode(await retryStore(scope, read, { giveUp: scope.closing }), guess, at);

  const verdict = await judge();
  if (verdict === "wrong")
    await recordPairing(`failed:${claim}`, { type: "pairing-failed", at, sender: guess.sender });
  if (verdict === "closed") {
    const message =
      "a pairing code came, but none is open to its sender. `turnkeeper pair` makes a new one.";
    scope.report({ level: "warn", event: "pairing-closed", message });
  }
  if (verdict !== "right") return false;
  // When two people send the code at once, only one of them can record this key.
  const isFirst = await recordPairing(`used:${guess.code}`, {
    type: "pairing-used",
    at,
    code: guess.code,
    claim,
  });
  if (!isFirst && (await judge()) !== "right") return false;

  const address = { platform: scope.channel.platform, bot: scope.bot.id, ...place };
  for (const list of ["admins", "chats"] as const)
    await record(scope, changeAccess(address, message.id, { list, id, on: true }, at));
  await scope.access.refresh();
  const key = `paired:${claim}`;
  // In a group that is not listed the bot may not post, so the notice goes to the direct chat.
  const target = policyAt(scope, place) ? place : { chat: id };
  const { notices } = policyAt(scope, target) ?? scope.policy;
  const text = [notices.paired, scope.channel.commandHint].filter(Boolean).join("\n\n");
  const conversation = conversationAt(scope, target);
  await record(scope, {
    conversation,
    key,
    entry: { type: "reply", at, source: "notice", text, key },
  });
  return true;
}
