// What the chat is told, once the runner has compared or restored the files.

import type { ChangedFile, TurnChanges, UndoPlan } from "../../ports/workspaces.js";
import { clip, codeBlock, codeSpan } from "../../text/quote.js";
import { formatDuration } from "../../time.js";
import { fill } from "../kernel/settings.js";
import type { StoredFile } from "../kernel/stored-file.js";
import { answerRequest, handled } from "../queue/answer.js";
import { closeOffer, offerButtons, type ReviewStep } from "./commands.js";
import type { NewEntry, Policy, Situation, State } from "./needs.js";

/** `calls` lists what an undo leaves. `patch.text` may be only a beginning, and `file` has all of it. */
export type Review =
  | { found: "noRepository" | "noChanges" | "snapshotsGone" | "gitFailed"; calls?: string[] }
  | {
      found: "diff";
      changes: TurnChanges;
      patch: { text: string; isWhole: boolean; file?: StoredFile | undefined };
    }
  | { found: "plan"; plan: UndoPlan; calls: string[] };

/** A longer patch is sent as a file. */
export const MOST_POSTED_PATCH = 2500;
const MOST_LISTED = 20;
const PATH_CHARS = 200;

const showPath = (path: string): string => codeSpan(clip(path, PATH_CHARS));

function firstOf(items: readonly string[], { notices }: Policy): string[] {
  const count = items.length - MOST_LISTED;
  const more = count > 0 ? [fill(notices.moreFiles, { count: String(count) })] : [];
  return [...items.slice(0, MOST_LISTED), ...more];
}

const bullets = (items: readonly string[]): string => items.map((it) => `- ${it}`).join("\n");

function showFile({ path, from, change, lines }: ChangedFile): string {
  const name = from === undefined ? showPath(path) : `${showPath(from)} → ${showPath(path)}`;
  return `${name}: ${change}, ${lines ? `+${lines.added} −${lines.removed}` : "binary"}`;
}

function showFiles({ files, hidden }: TurnChanges, policy: Policy): string {
  const unnamed = hidden > 0 ? [fill(policy.notices.hiddenFiles, { count: String(hidden) })] : [];
  return bullets([...firstOf(files.map(showFile), policy), ...unnamed]);
}

const showPaths = (notice: string, paths: readonly string[], policy: Policy): string[] =>
  paths.length > 0
    ? [fill(notice, { files: firstOf(paths.map(showPath), policy).join(", ") })]
    : [];

const showCalls = (calls: readonly string[], policy: Policy): string[] =>
  calls.length > 0
    ? [fill(policy.notices.notUndone, { calls: bullets(firstOf(calls, policy)) })]
    : [];

/** The entries that answer a `/diff` or an `/undo`. */
export function afterReview(
  state: State,
  { task, request, acted }: ReviewStep,
  review: Review,
  situation: Situation,
): NewEntry[] {
  const { now: at, policy } = situation;
  const { notices } = policy;
  const { name } = request.command;
  const closed = task === "diff" ? [] : closeOffer(state, request, situation);
  const say = (...paragraphs: string[]): NewEntry[] => [
    ...closed,
    ...answerRequest(request, name, paragraphs.join("\n\n"), at),
  ];
  if (review.found !== "diff" && review.found !== "plan")
    return say(notices[review.found], ...showCalls(review.calls ?? [], policy));

  const { turn = 0, at: actedAt = at } = acted ?? {};
  const changes = review.found === "diff" ? review.changes : review.plan;
  const values = { age: formatDuration(at - actedAt), files: showFiles(changes, policy) };
  const isEarlier = state.changes.turns.some((it) => it.turn > turn && it.files === "unchanged");
  const opening = isEarlier ? [notices.earlierTurn] : [];
  const leftOut = showPaths(notices.leftOut, changes.leftOut, policy);

  if (review.found === "diff") {
    const { text, isWhole, file } = review.patch;
    const summary = [...opening, fill(notices.diff, values), ...leftOut];
    const key = `${request.id}#1`;
    if (file)
      return [
        ...say(...summary),
        { type: "reply", at, source: "notice", text: file.name, key, file },
      ];
    const posted = text === "" ? [] : [codeBlock(text.replaceAll("\r\n", "\n").trimEnd(), "diff")];
    return say(...summary, ...posted, ...(isWhole ? [] : [notices.patchTooLarge]));
  }

  const { conflicts, files, recovery } = review.plan;
  if (conflicts.length > 0) return say(...showPaths(notices.undoConflict, conflicts, policy));
  const remains = [...leftOut, ...showCalls(review.calls, policy)];
  if (task === "undo") {
    const paths = files.slice(0, MOST_LISTED).map(({ path }) => clip(path, PATH_CHARS));
    const kept = recovery ? [fill(notices.undoRecovery, { command: codeSpan(recovery) })] : [];
    return [
      { type: "undone", at, turn, paths },
      ...say(fill(notices.undone, values), ...remains, ...kept),
    ];
  }
  // A restored journal uses its numbers again. The time keeps an older button from confirming this.
  const offer = `undo.${request.seq}.${at}`;
  const text = [...opening, fill(notices.undoOffer, values), ...remains].join("\n\n");
  const buttons = offerButtons(offer, policy);
  return [
    ...closed,
    handled([request], name, at),
    { type: "undo-offered", at, offer, turn },
    { type: "reply", at, source: "notice", text, key: `${request.id}#0`, buttons },
  ];
}
