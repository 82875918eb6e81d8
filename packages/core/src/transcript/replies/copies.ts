// One reply can be stored several times: as the model's text, as a call of the message tool (a
// "send"), and as OpenClaw's record of the delivery (a "mirror"), whole or in chunks. Texts and
// sends are the "originals". A "keyed" mirror has an idempotency key, which names its delivery.

import type { Reply } from "../turns/events.js";
import { type Comparable, comparable, findPieces } from "./pieces.js";

/** A reply with the text blocks that it was joined from. */
export interface JoinedReply extends Reply {
  blocks: readonly string[];
}

interface Item extends JoinedReply, Comparable {
  dropped: boolean;
  /** True for a mirror that is explained: as a chunk of a longer reply, or as a repeated record. */
  matched: boolean;
  /** True if a send has been paired with this reply. */
  sent: boolean;
  /** True if a keyed mirror has been paired with this reply. Another one is then a new message. */
  mirrored: boolean;
}

const itemOf = (reply: JoinedReply, index: number): Item => ({
  ...reply,
  ...comparable(reply.text, index),
  dropped: false,
  matched: false,
  sent: false,
  mirrored: false,
});

const isKept = (item: Item): boolean => !item.dropped;
const isOriginal = (item: Item): boolean => item.source === "text" || item.source === "send";
const isKeyed = (item: Item): boolean => item.source === "mirror" && item.id !== undefined;
const lengthOf = (run: readonly Item[]): number =>
  run.reduce((sum, { key }) => sum + key.length, 0);

/**
 * Drops each item that repeats an earlier one. Two different sends, or two different keyed mirrors,
 * are two deliveries even if their text is equal, so each is paired with a reply of its own.
 */
function dropRepeats(items: readonly Item[]): void {
  const groups = new Map<string, { kept: Item[]; sent: number; mirrored: number }>();
  const deliveries = new Set<string>();
  for (const item of items) {
    const group = groups.get(item.key) ?? { kept: [], sent: 0, mirrored: 0 };
    groups.set(item.key, group);
    const kind = item.source === "send" ? "sent" : isKeyed(item) ? "mirrored" : undefined;
    if (kind) {
      const delivery = `${kind} ${item.id} ${item.key}`;
      item.matched = deliveries.has(delivery);
      deliveries.add(delivery);
    }
    const isNewDelivery = kind !== undefined && !item.matched;
    const original = group.kept[isNewDelivery ? group[kind]++ : 0];
    if (original) item.dropped = true;
    else group.kept.push(item);
    if (isNewDelivery) (original ?? item)[kind] = true;
  }
}

function dropMatched(run: readonly Item[]): void {
  for (const piece of run) {
    piece.matched = true;
    piece.dropped = true;
  }
}

/** Drops the mirrors that are chunks of `whole`, also if `whole` was mirrored more than once. */
function dropChunks(whole: Item, mirrors: readonly Item[]): void {
  const usable = (piece: Item): boolean =>
    !piece.matched && piece.key.length < whole.key.length && !(whole.mirrored && isKeyed(piece));
  for (;;) {
    const run = findPieces(whole, mirrors, { usable });
    if (!run) return;
    dropMatched(run);
    whole.mirrored ||= run.some(isKeyed);
    // Each search that succeeds uses up chunks, so the loop stays linear.
  }
}

/** Drops `whole` if it only joins several of `parts`, or is one of them. */
function dropIfJoined(whole: Item, parts: readonly Item[], usable: (part: Item) => boolean): void {
  const run = findPieces(whole, parts, { usable });
  if (!run) return;
  whole.dropped = true;
  for (const part of run) part.mirrored ||= isKeyed(whole);
}

const splitIntoBlocks = (item: Item): Item[] =>
  item.blocks.length === 1
    ? [item]
    : item.blocks.map((text): Item => ({ ...item, ...comparable(text, item.index) }));

/** Drops each record of a CLI run that only joins the texts of that run. */
function dropRunRecords(texts: readonly Item[]): void {
  const records = texts.filter((item) => item.isRunRecord && isKept(item));
  if (records.length === 0) return;
  const parts = texts.filter((item) => !item.isRunRecord).flatMap(splitIntoBlocks);
  for (const record of records) dropIfJoined(record, parts, () => true);
}

/** Where a mirror is its original plus more text, such as a file name, keeps the longer text. */
function adoptLongerMirror(at: number, originals: readonly Item[], mirrors: readonly Item[]): void {
  const original = originals[at];
  if (!original || original.dropped) return;
  const run = findPieces(original, mirrors, {
    usable: (piece) => isKept(piece) && !(original.mirrored && isKeyed(piece)),
    mayOverrun: (piece) => piece.source === "mirror" && !piece.matched,
  });
  const [mirror] = run ?? [];
  if (!run || !mirror || lengthOf(run) === original.key.length) return;
  if (run.length > 1) {
    original.dropped = true;
    for (const piece of run) piece.matched = true;
    return;
  }
  dropMatched(run);
  original.text = mirror.text;
  // The mirror's extra text may be the originals that follow, which are then copies too.
  let offset = original.key.length;
  for (let next = originals[++at]; next && mirror.key.startsWith(next.key, offset); ) {
    if (next.dropped || next.text !== next.blocks.join("\n\n")) return;
    next.dropped = true;
    offset += next.key.length;
    next = originals[++at];
  }
}

/** The replies of one turn, each once. */
export function withoutCopies(replies: readonly JoinedReply[]): readonly Reply[] {
  if (replies.length < 2) return replies;
  const items = replies.map(itemOf);
  const mirrors = items.filter((item) => !isOriginal(item));
  dropRepeats([...items.filter(isOriginal), ...mirrors]);
  dropRunRecords(items.filter((item) => item.source === "text"));
  const originals = items.filter((item) => isOriginal(item) && isKept(item));
  const sends = originals.filter((item) => item.sent);
  const blocks = originals.flatMap(splitIntoBlocks);

  for (const original of originals) dropChunks(original, mirrors);
  for (const mirror of mirrors.filter(isKept)) {
    dropIfJoined(mirror, blocks, (block) => !(block.mirrored && isKeyed(mirror)));
  }
  for (const mirror of mirrors) if (isKept(mirror)) dropChunks(mirror, mirrors);
  for (let at = originals.length - 1; at >= 0; at--) adoptLongerMirror(at, originals, mirrors);
  for (const original of originals) {
    if (!original.sent && original.text === replies[original.index]?.text) {
      dropIfJoined(original, sends, isKept);
    }
  }
  return items.filter(isKept);
}
