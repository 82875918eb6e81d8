// Replies go out one part at a time, in order. `sending` is journalled before each attempt and its
// outcome after, so an attempt with no outcome is one whose worker died: its outcome is unknown.

import { SECOND, wasClockAhead } from "../../time.js";
import { record, type Step, wait } from "../kernel/step.js";
import { isTemporary, type OutboxEntry } from "./entries.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { applyOutcome, CRASHED, endReply } from "./outcome.js";
import { fileToSend, partToSend, renderedEntry, renderingOf } from "./parts.js";
import { type Outgoing, previewReplacedBy } from "./state.js";
import type { SendStep } from "./steps.js";

/** How long a hook may delay the confirmation of `/new`, which should find the memory written. */
const HOOK_HEAD_START = 2 * SECOND;

/**
 * Whether rendering this reply may be what crashed an earlier worker. This worker then journals its
 * own attempt first, so that a reply which crashes every worker is at last sent as plain text.
 */
const mayHaveCrashedWorker = (reply: Outgoing, { inheritedUpTo }: Situation): boolean =>
  !reply.rendering &&
  !reply.file &&
  reply.attempts.count === 0 &&
  (reply.renderings?.at(-1) ?? reply.seq) <= inheritedUpTo;

/** A reply of several parts can only go on from the middle if its parts were journalled. */
const cannotResume = (reply: Outgoing, situation: Situation): boolean =>
  !reply.rendering &&
  (reply.part > 0 || (reply.attempts.count > 0 && renderingOf(reply, situation).parts.length > 1));

export function nextSend(state: State, situation: Situation): Step<NewEntry> | SendStep {
  const [reply, behind] = state.outbox.replies;
  if (!reply || situation.sending) return wait();
  const { now: at } = situation;
  const { attempts } = reply;
  if (cannotResume(reply, situation)) {
    const reason = "it is not known where its earlier parts ended";
    const again = { reply: reply.seq, until: at, reason, mayDouble: true, restarts: true };
    return record({ type: "send-deferred", at, ...again });
  }
  if (attempts.inFlight) return record(...applyOutcome(state, reply, CRASHED, situation));
  const { notBefore = at, deferredAt = at } = attempts;
  if (notBefore > at && !wasClockAhead(deferredAt, at)) return wait(notBefore);

  const afterHook = Math.max(...situation.hooksStartedAt.values()) + HOOK_HEAD_START;
  if (reply.turn === undefined && afterHook > at) return wait(afterHook);
  if (mayHaveCrashedWorker(reply, situation))
    return record({ type: "rendering", at, reply: reply.seq });

  const rendering = renderingOf(reply, situation);
  const { parts, plain, cutAfter } = rendering;
  const part = partToSend(reply, rendering, situation);
  const isOvertaken = isTemporary(reply) && behind !== undefined && attempts.count === 0;
  if (parts.length === 0) {
    const reason = "the channel can show none of it";
    return record(...applyOutcome(state, reply, { outcome: "refused", reason }, situation));
  }
  if (!part || isOvertaken) return record(...endReply(reply, rendering, reply.arrived, at));

  const entries: OutboxEntry[] = [{ type: "sending", at, reply: reply.seq, part: reply.part }];
  if (!reply.rendering && (parts.length > 1 || plain))
    entries.unshift(renderedEntry(reply, rendering, at));
  // Nobody should be able to allow a call of which they saw only a piece.
  const isWhole =
    !reply.lacksFile && cutAfter === undefined && reply.arrived.length === parts.length - 1;
  return {
    action: "send",
    entries,
    delivery: {
      part,
      key: `${reply.key}.${reply.part}`,
      replyTo: reply.part === 0 ? reply.replyTo : undefined,
      ping: reply.part === 0 ? reply.ping : undefined,
      replace: previewReplacedBy(state.outbox, reply),
      follows: reply.lastId,
      threadGone: reply.threadGone,
      temporary: (isTemporary(reply) && attempts.count === 0) || undefined,
      buttons: isWhole ? reply.buttons : undefined,
      file: fileToSend(reply, rendering),
      silent: reply.source === "status" || undefined,
      firstTriedAt: attempts.firstAt,
      plain: plain || attempts.failing !== undefined || undefined,
    },
  };
}
