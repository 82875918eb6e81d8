import type { Fault, SendAttempt } from "@turnkeeper/testkit";
import { type Random, seeded } from "../random.js";
import { isReminder } from "./reminders.js";
import { type Conversation, isResendOwed, type Stage, tally } from "./stage.js";
import { NOTICES, piecesIn } from "./texts.js";

const FAULTS: readonly Fault[] = [
  { type: "server-error" },
  { type: "rate-limit", seconds: 1 },
  { type: "lost-request" },
  { type: "lost-response" },
];

function noteEnding(conversation: Conversation, text: string): void {
  const [piece] = piecesIn(text);
  if (text === NOTICES.newSession || isReminder(text) || (piece && piece.piece < piece.of)) return;
  const upTo = piece ? piece.about.at(-1) : conversation.asked?.upTo;
  conversation.settledUpTo = Math.max(conversation.settledUpTo, upTo ?? 0);
}

/** Makes about one send in eight fail. */
export function injectSendFaults(stage: Stage): void {
  const random = seeded(stage.seed + 2);

  async function pickFault(conversation: Conversation, text: string): Promise<Fault | undefined> {
    const { chat, holder: node, mayBeResending } = conversation;
    const disrupted = node && (await stage.onMoment?.({ kind: "mid-send", conversation, node }));
    let fault = random.chance(disrupted ? 0.5 : 0.12) ? random.pick(FAULTS) : undefined;
    // The bot resends a part to Telegram only once, so losing the resend too could lose the part.
    const isUnknown = fault?.type.startsWith("lost") ?? false;
    if (isUnknown && mayBeResending && chat.platform === "telegram") fault = undefined;
    if (fault) tally(stage, "Injected", `${chat.platform} ${fault.type}`);
    if (!fault || fault.type === "lost-response") {
      noteEnding(conversation, text);
      conversation.owesResend = false;
    } else conversation.owesResend ||= isUnknown && chat.platform === "telegram";
    conversation.mayBeResending = fault !== undefined && (isUnknown || mayBeResending);
    return fault;
  }

  for (const chat of [stage.telegram, stage.discord, stage.slack]) {
    chat.sabotage(({ place, text }: SendAttempt) => {
      const conversation = stage.conversations.find(
        (each) => each.chat === chat && each.place.chat === place.chat,
      );
      return conversation && pickFault(conversation, text);
    });
  }
}

/** Now and then drops the gateway, the socket or the poll, or delivers an old message again. */
export async function injectReceiveFault(stage: Stage, random: Random): Promise<void> {
  const { telegram, discord, slack, conversations } = stage;
  const note = (fault: string): void => tally(stage, "Injected", fault);
  const { chat, place, sent } = random.pick(conversations);
  if (random.chance(0.05) && sent.length > 0) {
    chat.redeliver(place, random.pick(sent.slice(-20)).id);
    note(`${chat.platform} redelivery`);
  }
  if (random.chance(0.02) && discord.listening()) {
    discord.dropGateway({ resumable: random.chance(0.5) });
    note("discord dropped gateway");
  }
  if (random.chance(0.02) && slack.listening()) {
    slack.dropSocket(random.chance(0.5) ? "refresh" : "cut");
    note("slack dropped socket");
  }
  if (random.chance(0.02) && telegram.listening() && !isResendOwed(stage)) {
    let refusals = random.below(3);
    const refusal = random.pick([
      { code: 409, description: "Conflict: terminated by other getUpdates request" },
      { code: 502, description: "Bad Gateway" },
    ]);
    telegram.refuse(({ method }) =>
      method === "getUpdates" && refusals-- > 0 ? refusal : undefined,
    );
    for (const conversation of conversations) conversation.mayBeResending = true;
    await telegram.outage(undefined);
    note("telegram dropped poll");
  }
}
