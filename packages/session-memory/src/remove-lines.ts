// Takes erased messages out of a memory file that its owner may have edited. The erased text is no
// longer known, so a message is recognised by standing in a gap and being none of those that are left.

import type { ErasedSession } from "@turnkeeper/core";
import { formatMessage } from "@turnkeeper/core/internal";

/** A message is its first line and every indented line after that. An editor may strip blank ones. */
const MESSAGE =
  /^(user|assistant)(?: \([^()\n]*\))?:(?:[ \t][^\n]*)?\r?(?:(?:\n\r?)+ {2}[^\n]*)*(?:\n|$)/gm;

/** A message as the file has it, or as the hook would write it. */
interface Message {
  role: string;
  text: string;
  /** The text with all white space made alike, for comparing. */
  key: string;
}

const messageOf = (role: string, text: string): Message => ({
  role,
  text,
  key: text.replace(/\s+/g, " ").trim(),
});

const speakerOf = ({ key }: Message): string | undefined => /^\w+(?: \([^()]*\))?/.exec(key)?.[0];

const wordsOf = (message: Message): Set<string> =>
  new Set(message.key.slice(speakerOf(message)?.length).match(/[\p{L}\p{N}]+/gu));

/** The share of the original's words that `edited` still has. */
function likeness(original: Message, edited: Message): number {
  if (speakerOf(original) !== speakerOf(edited)) return 0;
  const [before, after] = [wordsOf(original), wordsOf(edited)];
  return [...before].filter((word) => after.has(word)).length / Math.max(1, before.size);
}

/** The index of each message whose text occurs only once. */
function uniqueIndexes(messages: readonly Message[]): Map<string, number | undefined> {
  const indexes = new Map<string, number | undefined>();
  for (const [index, { key }] of messages.entries())
    indexes.set(key, indexes.has(key) ? undefined : index);
  return indexes;
}

interface Anchor {
  inFile: number;
  inLeft: number;
}

/** The messages that are surely the same in both lists. There are none if the order was changed. */
function anchorsOf(written: readonly Message[], left: readonly Message[]): Anchor[] {
  const leftIndexes = uniqueIndexes(left);
  const anchors = [...uniqueIndexes(written)].flatMap(([key, inFile]) => {
    const inLeft = leftIndexes.get(key);
    return inFile === undefined || inLeft === undefined ? [] : [{ inFile, inLeft }];
  });
  const isInOrder = anchors.every(({ inLeft }, at) => inLeft > (anchors[at - 1]?.inLeft ?? -1));
  return isInOrder ? anchors : [];
}

/** Pairs messages with the same text, and gives those of each list that are left over. */
function withoutPairs(
  written: readonly Message[],
  left: readonly Message[],
): { unknown: Message[]; missing: Message[] } {
  const waiting = new Map<string, Message[]>(left.map(({ key }) => [key, []]));
  for (const message of left) waiting.get(message.key)?.push(message);
  const unknown = written.filter(({ key }) => waiting.get(key)?.pop() === undefined);
  return { unknown, missing: [...waiting.values()].flat() };
}

/** The text that takes the place of each erased message: nothing, or the rest of its album. */
function replacements(
  written: readonly Message[],
  { lines, gaps }: Pick<ErasedSession, "lines" | "gaps">,
  limit: number,
): Map<Message, string> {
  const left = lines.map((line) => messageOf(line.role, `${formatMessage(line)}\n`));
  const albums = new Set(gaps.flatMap(({ partial, index }) => (partial && left[index]) || []));
  // A line that was never in the file must not vouch for an erased one that resembles it.
  const wereWritten = new Set(left.slice(Math.max(0, left.length + gaps.length - limit)));
  const replaced = new Map<Message, string>();

  let from: Anchor = { inFile: -1, inLeft: -1 };
  for (const to of [...anchorsOf(written, left), { inFile: written.length, inLeft: left.length }]) {
    const roles = gaps
      .filter(({ index }) => index > from.inLeft && index <= to.inLeft)
      .map(({ role }): string => role);
    const { unknown, missing } = withoutPairs(
      written.slice(from.inFile + 1, to.inFile).filter(({ role }) => roles.includes(role)),
      left.slice(from.inLeft + 1, to.inLeft),
    );
    for (const message of unknown) replaced.set(message, "");
    for (const original of missing.filter((it) => albums.has(it) || wereWritten.has(it))) {
      const [closest] = unknown
        .filter((it) => replaced.get(it) === "" && likeness(original, it) > 0.5)
        .sort((a, b) => likeness(original, b) - likeness(original, a));
      if (closest && albums.has(original)) replaced.set(closest, original.text);
      // This is the owner's correction of a message that stays.
      else if (closest) replaced.delete(closest);
    }
    from = to;
  }
  return replaced;
}

/** `content` without the erased messages. `limit` is how many messages the hook writes at most. */
export function removeErased(
  content: string,
  session: Pick<ErasedSession, "lines" | "gaps">,
  limit: number = Infinity,
): string {
  const written = [...content.matchAll(MESSAGE)].map(([text, role = ""]) => messageOf(role, text));
  const replaced = replacements(written, session, limit);
  const texts = written.map((message) => replaced.get(message) ?? message.text).values();
  return content.replace(MESSAGE, () => texts.next().value ?? "");
}
