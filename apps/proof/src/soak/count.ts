import type { SentPart } from "./sent-parts.js";
import { piece, piecesIn } from "./texts.js";

export interface Sent {
  /** Messages are numbered in the order of sending, across all conversations. */
  number: number;
  id: string;
  endsSession: boolean;
}

/** One conversation after a soak. */
export interface Evidence {
  platform: string;
  sent: readonly Sent[];
  posts: readonly { id: string; text: string }[];
  /** The journal's account. It is trusted only for what a notice answers, and for doubtful sends. */
  parts: readonly SentPart[];
  /** The ids of the messages that, by the journal, joined a running turn. */
  steering?: readonly string[];
}

export const VIOLATION_KINDS = [
  "lost",
  "out of order",
  "duplicate",
  "stray",
  "history",
  "memory",
  "notice",
  "repeat",
  "left running",
  "run",
] as const;

export interface Violation {
  kind: (typeof VIOLATION_KINDS)[number];
  text: string;
}

export interface Count {
  answered: number;
  /** Each notice that the chat shows, with the numbers of the messages that it answers. */
  notices: { text: string; about: number[] }[];
  /** How many answers lack a part that the journal records as unconfirmed. */
  unconfirmed: number;
  /** How many extra copies the journal records as possible duplicates of that very part. */
  recordedDuplicates: number;
  violations: Violation[];
}

interface Shown {
  label: string;
  about: number[];
  /** The piece's number. A notice gets a high number, so that it sorts after every piece. */
  piece: number;
  of: number;
  notice?: string;
}

function read(text: string, { platform, sent }: Evidence, part?: SentPart): Shown | undefined {
  if (part?.noticeFor) {
    const about = sent.filter(({ id }) => part.noticeFor?.includes(id)).map(({ number }) => number);
    if (text !== part.text) return undefined;
    return { label: `"${text}" for ${about.join("+")}`, about, piece: 99, of: 0, notice: text };
  }
  const [found] = piecesIn(text);
  const isWhole = found && text === piece(platform, found.about, found.piece, found.of);
  return isWhole ? found : undefined;
}

/**
 * Finds the journalled part for each post. Notices all have the same text, so a notice whose id the
 * journal lacks is matched with the nearest part that may have been sent without a known id.
 */
function partsByPost({ posts, parts }: Evidence): (SentPart | undefined)[] {
  let position = -1;
  const doubtful = parts.flatMap((part) => {
    const index = posts.findIndex(({ id }) => id === part.id);
    position = index < 0 ? position : index;
    const copies = part.resends + Number(part.unconfirmed);
    const near = index < 0 ? position + 1 : index - 1;
    return part.noticeFor ? Array.from({ length: copies }, () => ({ part, near })) : [];
  });
  return posts.map(({ id, text }, index) => {
    const known = parts.find((part) => part.id === id);
    if (known) return known;
    const [nearest] = doubtful
      .filter(({ part }) => part.text === text)
      .sort((a, b) => Math.abs(a.near - index) - Math.abs(b.near - index));
    if (nearest) doubtful.splice(doubtful.indexOf(nearest), 1);
    return nearest?.part;
  });
}

/** Names a post's turn by the messages that began the turn. */
function turnOf({ about }: Shown, { sent, steering }: Evidence): string {
  const hasSteered = (number: number): boolean =>
    sent.some((it) => it.number === number && steering?.includes(it.id));
  return about.filter((number) => !hasSteered(number)).join();
}

function follows(next: Shown, last: Shown | undefined, evidence: Evidence): boolean {
  if (last?.about.join() === next.about.join()) return next.piece > last.piece;
  // A turn that has been steered speaks anew, about all of its messages.
  if (last && turnOf(last, evidence) === turnOf(next, evidence))
    return next.about.length > last.about.length;
  const numbers = [last?.about.at(-1) ?? 0, ...next.about];
  return numbers.every((number, index) => number > (numbers[index - 1] ?? -1));
}

/** Compares what the chat shows with what people sent. */
export function countChat(evidence: Evidence): Count {
  const { platform, sent, posts, parts } = evidence;
  const count: Count = {
    answered: 0,
    notices: [],
    unconfirmed: 0,
    recordedDuplicates: 0,
    violations: [],
  };
  const violate = (kind: Violation["kind"], text: string): void =>
    void count.violations.push({ kind, text });

  const allowedDuplicates = parts.flatMap((part) =>
    Array.from({ length: part.resends }, () => read(part.text, evidence, part)?.label),
  );
  const partOf = partsByPost(evidence);

  const shown = new Map<string, Shown>();
  let last: Shown | undefined;
  for (const [index, { id, text }] of posts.entries()) {
    const post = read(text, evidence, partOf[index]);
    if (!post?.about.every((about) => sent.some(({ number }) => number === about))) {
      const isCopy = parts.some((part) => part.noticeFor && part.text === text);
      violate(isCopy ? "duplicate" : "stray", `post ${id}: ${text.slice(0, 80)}`);
    } else if (!shown.has(post.label)) {
      if (!follows(post, last, evidence))
        violate("out of order", `${post.label} after ${last?.label}`);
      shown.set(post.label, post);
      last = post;
      if (post.notice) count.notices.push({ text: post.notice, about: post.about });
    } else if (platform === "telegram" && allowedDuplicates.includes(post.label)) {
      allowedDuplicates.splice(allowedDuplicates.indexOf(post.label), 1);
      count.recordedDuplicates++;
    } else violate("duplicate", `post ${id}: ${post.label}`);
  }

  const unconfirmedParts = parts
    .filter((part) => part.unconfirmed)
    .flatMap((part) => read(part.text, evidence, part) ?? [])
    .filter(({ label }) => !shown.has(label));
  for (const { number } of sent) {
    const endings = (all: Iterable<Shown>): Shown[] =>
      [...all].filter(({ about, piece }) => piece > 0 && about.includes(number));
    const isAnswer = (ending: Shown[]): boolean =>
      ending.some(({ of }) => of > 0 && ending.filter(({ notice }) => !notice).length >= of);
    const ending = endings(shown.values());
    const possible = [...ending, ...endings(unconfirmedParts)];
    if (new Set(ending.map((it) => turnOf(it, evidence))).size > 1)
      violate("duplicate", `message ${number} was answered in two turns`);
    if (isAnswer(ending)) count.answered++;
    else if (ending.some(({ notice }) => notice)) continue;
    else if (isAnswer(possible) || possible.some(({ notice }) => notice)) count.unconfirmed++;
    else violate("lost", `message ${number}${ending.length > 0 ? ", in part" : ""}`);
  }
  return count;
}
