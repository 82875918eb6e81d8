import type { InboundMessage, Place } from "@turnkeeper/core";
import {
  changeAccess,
  type Entry,
  judgeCode,
  type NewEntry,
  PAIRING_BOOK,
  PAIRING_REACH,
  readCode,
  wasMissed,
} from "@turnkeeper/core/internal";
import { digest } from "../digest.js";
import { type BotScope, conversationAt, policyAt } from "../scope.js";
import { reader, retryStore } from "../store/calls.js";
import { record } from "../store/shared-journal.js";

/** Whether the message was a right code. Each step can be done again when it is redelivered. */
export async function takePairingCode(
  scope: BotScope,
  place: Place,
  message: InboundMessage,
): Promise<boolean> {
  const typed = !message.fromBot && !message.forward && readCode(message.text, scope.bot.handle);
  if (!typed || wasMissed(message, scope.access.value.restore)) return false;
  const at = Date.now();
  const { id } = message.sender;
  const claim = digest([conversationAt(scope, place), message.id]);
  const guess = { code: digest(typed), sender: digest([scope.channel.platform, id]), claim };
  const note = (key: string, entry: NewEntry): Promise<boolean> =>
    record(scope, { conversation: PAIRING_BOOK, key, entry });
  const read = (): Promise<Entry[]> =>
    reader(scope.store, PAIRING_BOOK)({ newestFirst: true, limit: PAIRING_REACH });
  const judge = async (): Promise<string> =>
    judgeCode(await retryStore(scope, read, { giveUp: scope.closing }), guess, at);

  const verdict = await judge();
  if (verdict === "wrong")
    await note(`failed:${claim}`, { type: "pairing-failed", at, sender: guess.sender });
  if (verdict === "closed") {
    const message =
      "a pairing code came, but none is open to its sender. `turnkeeper pair` makes a new one.";
    scope.report({ level: "warn", event: "pairing-closed", message });
  }
  if (verdict !== "right") return false;
  // When two people send the code at once, only one of them can record this key.
  const isFirst = await note(`used:${guess.code}`, {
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
  const text = scope.policy.notices.paired;
  const conversation = conversationAt(scope, policyAt(scope, place) ? place : { chat: id });
  await record(scope, {
    conversation,
    key,
    entry: { type: "reply", at, source: "notice", text, key },
  });
  return true;
}
