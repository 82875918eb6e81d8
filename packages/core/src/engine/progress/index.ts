// One status post for a turn that works for long. Its id is journalled, so it goes after a crash too.

import { backoff } from "../../backoff.js";
import type { SendOutcome } from "../../ports/channel.js";
import { MINUTE, SECOND } from "../../time.js";
import type { Folds } from "../kernel/feature.js";
import { record, type Step, wait } from "../kernel/step.js";
import { turnReply } from "../outbox/replies.js";
import type { EditStep } from "../outbox/steps.js";
import { isAsking } from "../questions/state.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { wordStatus } from "./wording.js";

export { entries } from "./entries.js";
export { notices, settings } from "./settings.js";
export { initial, stateSchema } from "./state.js";

/** A preview that nothing replaced, as when a rerun sent only a file, goes as a status post does. */
function takeLeftPreview({ progress, outbox }: State, openTurn?: number): Partial<State> {
  const { preview, replies } = outbox;
  if (!preview || preview.isOrphan || preview.turn === openTurn) return {};
  if (replies.some(({ turn }) => turn === preview.turn)) return {};
  const post = { id: preview.id, turn: preview.turn, failures: 0, notBefore: 0 };
  return {
    outbox: { ...outbox, preview: undefined },
    progress: { ...progress, posts: [...progress.posts, post] },
  };
}

export const fold: Folds<State, NewEntry> = {
  "turn-ended": (state) => takeLeftPreview(state),
  reply: ({ progress }, { source, turn }) =>
    source === "status" ? { progress: { ...progress, turn } } : {},
  "part-ended"({ progress, outbox }, { reply, id }) {
    const { source, turn = 0 } = outbox.replies.find(({ seq }) => seq === reply) ?? {};
    if (source !== "status" || id === undefined) return {};
    return {
      progress: {
        ...progress,
        posts: [...progress.posts, { id, turn, failures: 0, notBefore: 0 }],
      },
    };
  },
  // One that the platform put off, or that another reply overtook, is tried again later.
  "reply-ended"(state, { reply }, before) {
    const { source, part } = before.outbox.replies.find(({ seq }) => seq === reply) ?? {};
    if (source === "status" && part === 0) return { progress: { posts: state.progress.posts } };
    return takeLeftPreview(state, state.turn?.id);
  },
  "status-removed"({ progress }, { id, retryAt }) {
    const posts = progress.posts.flatMap((it) => {
      if (it.id !== id) return [it];
      return retryAt === undefined
        ? []
        : [{ ...it, failures: it.failures + 1, notBefore: retryAt }];
    });
    return { progress: { ...progress, posts } };
  },
};

const FIRST_AFTER = 5 * SECOND;
const MOST_FAILURES = 30;

/** Telegram allows twenty calls a minute in a group, which the answer needs too. */
const interval = ({ queue }: State, isNews: boolean): number =>
  (isNews ? (queue.direct ? 3 : 6) : 15) * SECOND;

export function next(
  state: State,
  situation: Situation,
): Step<NewEntry> | EditStep | { action: "remove-status"; id: string } {
  const { turn, progress, outbox } = state;
  const { now, activity, policy } = situation;
  const stale = progress.posts.find((it) => it.turn !== turn?.id);
  if (
    stale &&
    !situation.busy.has("remove-status") &&
    !outbox.replies.some((it) => it.turn === stale.turn)
  ) {
    if (stale.notBefore <= now) return { action: "remove-status", id: stale.id };
    if (!turn) return wait(stale.notBefore);
  }

  if (!activity || !policy.progress || !situation.canRemove || situation.run !== "running")
    return wait();
  // A room event or a schedule may be meant to stay silent.
  if (turn?.kind !== "user_request" || turn.cause?.schedule || state.phase === "answered")
    return wait();
  if (situation.sending || outbox.replies.length > 0 || outbox.preview || isAsking(state))
    return wait();
  const post = progress.posts.find((it) => it.turn === turn.id);
  if (!post && progress.turn === turn.id) return wait();
  const due = post
    ? activity.shownAt + interval(state, activity.isNews)
    : Math.max(activity.since + FIRST_AFTER, activity.shownAt + MINUTE);
  if (due > now) return wait(due);
  const text = wordStatus(activity, turn.at, situation);
  if (!post) return record({ ...turnReply(turn, "status", text, now), replyTo: undefined });
  const [part] = situation.render(text) ?? [];
  if (!part) return wait();
  return {
    action: "edit",
    post: "status",
    delivery: { part, key: `${turn.inboundId}#status`, replace: post.id },
  };
}

export function afterRemoval(
  { progress }: State,
  id: string,
  sent: SendOutcome,
  at: number,
): NewEntry {
  const failures = (progress.posts.find((it) => it.id === id)?.failures ?? 0) + 1;
  const isOver = sent.outcome === "sent" || sent.outcome === "refused" || failures >= MOST_FAILURES;
  const waitMs = (sent.outcome === "later" && sent.waitMs) || backoff(failures, 10 * MINUTE);
  return { type: "status-removed", at, id, retryAt: isOver ? undefined : Math.ceil(at + waitMs) };
}
