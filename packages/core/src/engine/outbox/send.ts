import { backoff } from "../../backoff.js";
import type { Part, SendOutcome } from "../../ports/channel.js";
import { HOUR, SECOND } from "../../time.js";
import type { EntryOf, NewEntry, State } from "../machine.js";
import { record, type Situation, type Step, wait } from "../step.js";
import { isSpeech } from "./replies.js";
import { type Outgoing, previewReplacedBy } from "./state.js";

// Replies go out one part at a time, in order. `sending` is journalled before each attempt and its
// outcome after, so an attempt with no outcome is one whose worker died: its outcome is unknown.

const LONGEST_BACKOFF = 30 * SECOND;
/** How long a hook may delay the confirmation of `/new`, which should find the memory written. */
const HOOK_HEAD_START = 2 * SECOND;

const CRASHED = { outcome: "crashed", reason: "the process ended during the send" } as const;

function partsOf(reply: Outgoing, { render }: Situation): Part[] {
  const parts = render(reply.text);
  return reply.source === "preview" ? parts.slice(0, 1) : parts;
}

function endReply(
  reply: Outgoing,
  parts: readonly Part[],
  arrived: readonly number[],
  at: number,
): NewEntry[] {
  const ended: NewEntry = { type: "reply-ended", at, reply: reply.seq };
  if (arrived.length === 0 || !isSpeech(reply)) return [ended];
  const text =
    arrived.length >= parts.length
      ? reply.text
      : arrived.map((part) => parts[part]?.text).join("\n");
  return [{ type: "said", at, reply: reply.seq, text }, ended];
}

export function nextSend(state: State, situation: Situation): Step {
  const [reply, behind] = state.outbox.replies;
  if (!reply || situation.sending) return wait();
  const { now } = situation;
  const { attempts } = reply;
  if (attempts.inFlight) return record(...afterSend(state, CRASHED, situation));
  if (attempts.notBefore !== undefined && attempts.notBefore > now) return wait(attempts.notBefore);

  const afterHook = (situation.hookStartedAt ?? -Infinity) + HOOK_HEAD_START;
  if (reply.turn === undefined && afterHook > now) return wait(afterHook);

  const parts = partsOf(reply, situation);
  const part = parts[reply.part];
  const outdated = reply.source === "preview" && behind !== undefined && attempts.count === 0;
  if (parts.length === 0)
    return record(
      ...afterSend(
        state,
        { outcome: "refused", reason: "the channel can show none of it" },
        situation,
      ),
    );
  if (!part || outdated) return record(...endReply(reply, parts, reply.arrived, now));

  // Nobody should be able to allow a call of which they saw only a piece.
  const showsButtons = reply.part === parts.length - 1 && reply.arrived.length === reply.part;
  return {
    action: "send",
    entries: [{ type: "sending", at: now, reply: reply.seq, part: reply.part }],
    delivery: {
      part,
      key: `${reply.key}.${reply.part}`,
      replyTo: reply.part === 0 ? reply.replyTo : undefined,
      replace: previewReplacedBy(state.outbox, reply),
      buttons: showsButtons ? reply.buttons : undefined,
      firstTriedAt: attempts.firstAt,
    },
  };
}

/** What an attempt's outcome means for the part at the head of the outbox. */
export function afterSend(
  state: State,
  sent: SendOutcome | typeof CRASHED,
  situation: Situation,
): NewEntry[] {
  const [reply] = state.outbox.replies;
  if (!reply) return [];
  const { now: at, policy } = situation;
  const isEdit = previewReplacedBy(state.outbox, reply) !== undefined;

  const endPart = (end: Pick<EntryOf<"part-ended">, "outcome" | "id" | "reason">): NewEntry[] => {
    const ended: NewEntry = { type: "part-ended", at, reply: reply.seq, part: reply.part, ...end };
    const parts = partsOf(reply, situation);
    if (reply.part + 1 < parts.length) return [ended];
    const hasArrived = end.outcome === "sent" || end.outcome === "unconfirmed";
    return [
      ended,
      ...endReply(reply, parts, hasArrived ? [...reply.arrived, reply.part] : reply.arrived, at),
    ];
  };
  const retry = (
    how: Pick<EntryOf<"send-deferred">, "reason" | "mayDouble" | "crashed" | "dropsPreview">,
    waitMs: number = backoff(reply.attempts.count, LONGEST_BACKOFF),
  ): NewEntry[] => {
    const until = Math.ceil(at + waitMs);
    // The first failure is always retried, so an answer stored before a long downtime still goes.
    const tooOld = until - reply.at > policy.replies.retryHours * HOUR && reply.attempts.count > 1;
    if (tooOld) return endPart({ outcome: "expired", reason: how.reason });
    return [{ type: "send-deferred", at, reply: reply.seq, until, ...how }];
  };

  if (sent.outcome === "sent") return endPart({ outcome: "sent", id: sent.id });
  const { reason } = sent;
  switch (sent.outcome) {
    case "later":
      return retry({ reason }, sent.waitMs);
    case "refused":
      return isEdit
        ? retry({ reason, dropsPreview: true }, 0)
        : endPart({ outcome: "refused", reason });
    case "unknown":
    case "crashed": {
      if (situation.idempotent || isEdit) return retry({ reason });
      // A crash may have come before the request left, so it does not use up the one resend.
      const crashed = sent.outcome === "crashed";
      const hasTryLeft = crashed
        ? (reply.attempts.crashes ?? 0) + 1 < policy.limits.attempts
        : !reply.attempts.mayDouble;
      return hasTryLeft && policy.replies.whenUnknown === "resend" && reply.source !== "preview"
        ? retry({ reason, mayDouble: true, ...(crashed && { crashed }) })
        : endPart({ outcome: "unconfirmed", reason });
    }
  }
}
