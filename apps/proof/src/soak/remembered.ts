import type { Evidence, Sent, Violation } from "./count.js";
import { isReminder } from "./reminders.js";
import { type Piece, piecesIn, question, questionsIn } from "./texts.js";

/** Checks that a model request holds what its session has said so far, and nothing of another. */
export function checkHistory(
  history: string,
  asked: readonly number[],
  { sent, posts }: Pick<Evidence, "sent" | "posts">,
): Violation[] {
  const [first = 0] = asked;
  const before = sent.filter(({ number }) => number <= (asked.at(-1) ?? 0));
  const session = before
    .slice(before.findLastIndex(({ endsSession }) => endsSession) + 1)
    .map(({ number }) => number);
  const isEarlier = ({ about: [number = 0] }: Piece): boolean =>
    number < first && session.includes(number);
  const answers = posts.flatMap(({ text }) => piecesIn(text.slice(0, 500))).filter(isEarlier);
  const missing = [...session.map(question), ...answers.map(({ label }) => label)].filter(
    (line) => !history.includes(line),
  );
  const foreign = questionsIn(history).filter((number) => !session.includes(number));
  return [
    ...missing.map((line) => `lacks "${line}"`),
    ...foreign.map((number) => `has "${question(number)}" of another session`),
  ].map((fault) => ({ kind: "history", text: `the request for ${asked.join("+")} ${fault}` }));
}

function sessionOf(number: number, sent: readonly Sent[]): number {
  return sent.filter((message) => message.endsSession && message.number < number).length;
}

/** Checks that a conversation's memory files hold each line once, in its session's file. */
export function checkMemory(
  files: readonly string[],
  { sent, posts, parts }: Evidence,
): { lines: number; violations: Violation[] } {
  const texts = [...posts, ...parts.filter(({ unconfirmed }) => unconfirmed)];
  const wanted = new Set([
    ...sent.filter(({ endsSession }) => !endsSession).map(({ number }) => question(number)),
    ...texts.flatMap(({ text }) => piecesIn(text).map(({ label }) => label)),
  ]);
  const lines = wanted.size;
  const faults: string[] = [];
  for (const file of files) {
    const sessions = new Set<number>();
    for (const record of file.split(/^(?=user \(|assistant: )/m).slice(1)) {
      if (isReminder(record.replace("assistant: ", ""))) continue;
      const isUser = record.startsWith("user");
      const found = isUser
        ? questionsIn(record).map((number) => ({ label: question(number), about: [number] }))
        : piecesIn(record);
      if (found.length === 0) faults.push(`has "${record.slice(0, 80).trim()}"`);
      for (const { label, about } of found) {
        if (!wanted.delete(label)) faults.push(`has "${label}" once more than the chat`);
        sessions.add(sessionOf(about[0] ?? 0, sent));
      }
    }
    if (sessions.size > 1) faults.push(`has sessions ${[...sessions].join(" and ")} in one file`);
  }
  faults.push(...Array.from(wanted, (line) => `lacks "${line}"`));
  return { lines, violations: faults.map((text) => ({ kind: "memory", text: `memory ${text}` })) };
}
