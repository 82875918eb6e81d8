import type { Delivery, Part, SendOutcome } from "@turnkeeper/core";
import {
  checkParts,
  checkSendOutcome,
  describeError,
  type Outbound,
  type Situation,
} from "@turnkeeper/core/internal";
import { describeWithout, reportFault } from "./faults.js";
import type { BotScope, Conversation } from "./scope.js";
import { bytesOf } from "./stored-files.js";
import { DEADLINES, supervise } from "./supervise.js";

/** A reply, its rest and the notice that it was cut are asked for again at each step. */
const MOST_REMEMBERED = 4;

export function createRenderer(scope: BotScope, id: string): Situation["render"] {
  const { channel } = scope;
  const remembered: { markdown: string; sent: number | undefined; parts: Part[] | undefined }[] =
    [];

  function render(markdown: string, sent: number | undefined): Part[] | undefined {
    try {
      const rest = sent === undefined ? undefined : channel.renderRest?.(markdown, sent);
      return checkParts(rest ?? channel.render(markdown).slice(sent));
    } catch (error) {
      const what = "the channel could not render a reply";
      reportFault({ scope, id }, { event: "render-failed", what }, error, [markdown]);
      return undefined;
    }
  }

  return (markdown, sent) => {
    const known = remembered.find((it) => it.sent === sent && it.markdown === markdown);
    if (known) return known.parts;
    const parts = render(markdown, sent);
    if (remembered.push({ markdown, sent, parts }) > MOST_REMEMBERED) remembered.shift();
    return parts;
  };
}

const STORE_RETRY = 2000;

/** One attempt. Whatever keeps us from knowing its outcome, the part may have arrived. */
export async function send(
  conversation: Conversation,
  { file: wanted, ...delivery }: Outbound,
): Promise<SendOutcome> {
  const { scope, address: place } = conversation;
  const began = Date.now();
  let file: Delivery["file"];
  if (wanted) {
    const data = await bytesOf(conversation, wanted).catch(describeError);
    if (typeof data === "string") return { outcome: "later", reason: data, waitMs: STORE_RETRY };
    if (!data || !scope.channel.maxFileBytes)
      return { outcome: "refused", reason: "the file is gone, or the channel takes none" };
    file = { name: wanted.name, data };
  }
  try {
    const sent = checkSendOutcome(
      await supervise("The send", DEADLINES.send, (signal) =>
        scope.channel.send({ ...delivery, file, place, signal }),
      ),
    );
    if (sent.outcome === "sent") scope.lastSentAt = Math.max(began, scope.lastSentAt ?? 0);
    return sent;
  } catch (error) {
    return { outcome: "unknown", reason: describeWithout(error, [delivery.part.text]) };
  }
}

export function removePost({ scope, address }: Conversation, id: string): Promise<SendOutcome> {
  const gone = { outcome: "refused", reason: "the channel removes nothing" } as const;
  return supervise(
    "The removal",
    DEADLINES.typing,
    (signal) => scope.channel.remove?.(address, id, signal) ?? gone,
  )
    .then(checkSendOutcome)
    .catch((error: unknown) => ({ outcome: "unknown", reason: describeError(error) }));
}

const TYPING_EVERY = 4000;

/** Shows typing while `isWanted`. Never awaited, and never a fault: it is only a courtesy. */
export function showTyping({ scope, address }: Conversation, isWanted: () => boolean): () => void {
  function show(): void {
    if (!isWanted()) return;
    const typing = (signal: AbortSignal): Promise<void> => scope.channel.typing(address, signal);
    supervise("Typing", DEADLINES.typing, typing).catch(() => {});
  }
  // After the runner has its input, so that the two overlap.
  const first = setImmediate(show);
  const later = setInterval(show, TYPING_EVERY);
  return () => {
    clearImmediate(first);
    clearInterval(later);
  };
}
