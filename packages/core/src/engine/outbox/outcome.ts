import { backoff } from "../../backoff.js";
import type { SendOutcome } from "../../ports/channel.js";
import { codeSpan } from "../../text/quote.js";
import { HOUR, SECOND } from "../../time.js";
import type { EntryOf } from "../kernel/entry.js";
import { fill } from "../kernel/settings.js";
import { isSpeech, isTemporary, type OutboxEntry } from "./entries.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { fileToSend, type Rendering, renderAnew, renderedEntry, renderingOf } from "./parts.js";
import { type Outgoing, previewReplacedBy, UNTRIED } from "./state.js";

const LONGEST_BACKOFF = 30 * SECOND;
/** After this many failures in a row, /stop and /new drop the reply. */
const STUCK_AFTER = 4;
/** After this many, the reply's own text is suspected to be the cause. */
const SUSPECT_AFTER = 6;

export const CRASHED = { outcome: "crashed", reason: "the process ended during the send" } as const;

export function endReply(
  reply: Outgoing,
  { parts, cutAfter, asFile }: Rendering,
  arrived: readonly number[],
  at: number,
): OutboxEntry[] {
  const ended: OutboxEntry = { type: "reply-ended", at, reply: reply.seq };
  const shown = arrived.filter((part) => part < (cutAfter ?? Infinity));
  if (shown.length === 0 || !isSpeech(reply)) return [ended];
  const isWhole = asFile ? shown.includes(parts.length - 1) : shown.length >= parts.length;
  const text = isWhole ? reply.text : shown.map((part) => parts[part]?.text).join("\n");
  return [{ type: "said", at, reply: reply.seq, text }, ended];
}

/** Whether the head of the outbox has failed, and so holds up all that is behind it. */
export function blockage({ outbox }: State): "none" | "failing" | "stuck" {
  const { failures = 0, inFlight = false } = outbox.replies[0]?.attempts ?? {};
  if (failures >= STUCK_AFTER && !inFlight) return "stuck";
  return failures > 0 ? "failing" : "none";
}

/** Drops what is left of the reply at the head of the outbox. */
export function giveUp({ outbox }: State, reason: string, situation: Situation): OutboxEntry[] {
  const [reply] = outbox.replies;
  if (!reply) return [];
  const { now: at } = situation;
  return [
    { type: "part-ended", at, reply: reply.seq, part: reply.part, outcome: "expired", reason },
    ...endReply(reply, renderingOf(reply, situation), reply.arrived, at),
  ];
}

/**
 * An outage looks the same as a text that the platform cannot take. To tell them apart, the part is
 * first tried as plain text, and then a short notice is sent ahead of it. This is done only if other
 * replies get through, or somebody is waiting.
 */
function probeFailure(state: State, reply: Outgoing, situation: Situation): OutboxEntry[] {
  const { now: at, lastSentAt = 0, policy } = situation;
  const { failures = 0, failing, firstAt = at } = reply.attempts;
  const hasCause =
    lastSentAt > firstAt || state.queue.requests.length > 0 || state.outbox.replies.length > 1;
  if (failures + 1 < SUSPECT_AFTER || !hasCause) return [];
  if (!failing) return [{ type: "send-failing", at, reply: reply.seq }];
  const text = policy.notices.undeliverable;
  const key = `${reply.key}.${reply.part}!`;
  return [{ type: "reply", at, source: "notice", text, key, probes: reply.seq }];
}

/** The chat is told of a refused file. If the file held a long answer, the answer goes in parts. */
function afterRefusedFile(
  reply: Outgoing,
  ended: OutboxEntry[],
  situation: Situation,
): OutboxEntry[] {
  const { now: at, policy } = situation;
  if (reply.file) {
    const text = fill(policy.notices.fileFailed, { name: codeSpan(reply.file.name) });
    return [...ended, { type: "reply", at, source: "notice", text, key: `${reply.key}!` }];
  }
  const untried = { ...reply, part: 0, attempts: UNTRIED };
  const inParts = renderAnew(untried, { ...situation, maxFileBytes: undefined });
  return [
    renderedEntry(reply, inParts, at),
    { type: "send-deferred", at, reply: reply.seq, until: at, reason: "its file was refused" },
  ];
}

/**
 * Whether a reply may be posted in the chat itself once its thread is gone. A question may not,
 * because a press on its buttons would then count for the chat's own conversation.
 */
const mayLeaveThread = (reply: Outgoing): boolean =>
  !reply.threadGone && !isTemporary(reply) && reply.source !== "approval";

/** The entries that record the outcome of the attempt that is under way. */
export function afterSend(state: State, sent: SendOutcome, situation: Situation): OutboxEntry[] {
  const [reply] = state.outbox.replies;
  // An erasure may have taken the reply out of the outbox while it was being sent.
  return reply?.attempts.inFlight ? applyOutcome(state, reply, sent, situation) : [];
}

/** What an outcome means for the next part of `reply`, which is at the head of the outbox. */
export function applyOutcome(
  state: State,
  reply: Outgoing,
  sent: SendOutcome | typeof CRASHED,
  situation: Situation,
): OutboxEntry[] {
  const { now: at, policy } = situation;
  const { attempts } = reply;
  const isEdit = previewReplacedBy(state.outbox, reply) !== undefined;

  const endPart = (
    end: Pick<EntryOf<NewEntry, "part-ended">, "outcome" | "id" | "reason">,
  ): OutboxEntry[] => {
    const ended: OutboxEntry = {
      type: "part-ended",
      at,
      reply: reply.seq,
      part: reply.part,
      ...end,
    };
    const rendering = renderingOf(reply, situation);
    if (reply.part + 1 < rendering.parts.length) return [ended];
    const hasArrived = end.outcome === "sent" || end.outcome === "unconfirmed";
    const arrived = hasArrived ? [...reply.arrived, reply.part] : reply.arrived;
    return [ended, ...endReply(reply, rendering, arrived, at)];
  };
  const retry = (
    how: Pick<
      EntryOf<NewEntry, "send-deferred">,
      "reason" | "mayDouble" | "serverError" | "crashed" | "dropsPreview"
    >,
    waitMs?: number,
  ): OutboxEntry[] => {
    const until = Math.ceil(at + (waitMs ?? backoff(attempts.count, LONGEST_BACKOFF)));
    // The first failure is always retried, so an answer from before a long downtime is still sent.
    const tooOld = until - reply.at > policy.replies.retryHours * HOUR && attempts.count > 1;
    // A wait that the platform asks for, or a crash, is no sign that the text is at fault.
    const isFault = waitMs === undefined && sent.outcome !== "crashed";
    if (tooOld || (isFault && attempts.failing === "confirmed"))
      return endPart({ outcome: "expired", reason: how.reason });
    const deferred: OutboxEntry = { type: "send-deferred", at, reply: reply.seq, until, ...how };
    if (!isFault) return [deferred];
    return [
      deferred,
      { type: "send-failed", at, reply: reply.seq },
      ...probeFailure(state, reply, situation),
    ];
  };

  if (sent.outcome === "sent") return endPart({ outcome: "sent", id: sent.id });
  if (reply.probes !== undefined) return [{ type: "reply-ended", at, reply: reply.seq }];
  const { reason } = sent;
  switch (sent.outcome) {
    case "later":
      // A temporary post must not hold up the answer. It is tried again only if an earlier attempt
      // may have arrived, because without the post's id it could never be removed.
      if (isTemporary(reply) && attempts.count === 1)
        return [{ type: "reply-ended", at, reply: reply.seq }];
      return retry({ reason }, sent.waitMs);
    case "refused": {
      if (isEdit) return retry({ reason, dropsPreview: true }, 0);
      if (sent.threadGone && mayLeaveThread(reply)) {
        const move = { reason, threadGone: true, restarts: true };
        return [{ type: "send-deferred", at, reply: reply.seq, until: at, ...move }];
      }
      const ended = endPart({ outcome: "refused", reason });
      const isFile = fileToSend(reply, renderingOf(reply, situation)) !== undefined;
      return isFile ? afterRefusedFile(reply, ended, situation) : ended;
    }
    case "unknown":
    case "crashed": {
      if (situation.idempotent || isEdit) return retry({ reason });
      if (policy.replies.whenUnknown !== "resend" || isTemporary(reply))
        return endPart({ outcome: "unconfirmed", reason });
      // After a server error the part is most likely missing, and a crash may have come before the
      // request left. So neither uses up the part's one resend.
      if (sent.outcome === "unknown" && sent.serverError)
        return retry({ reason, mayDouble: true, serverError: true });
      const crashed = sent.outcome === "crashed";
      const hasTryLeft = crashed
        ? (attempts.crashes ?? 0) + 1 < policy.limits.attempts
        : !attempts.mayDouble;
      return hasTryLeft
        ? retry({ reason, mayDouble: true, ...(crashed && { crashed }) })
        : endPart({ outcome: "unconfirmed", reason });
    }
  }
}
