import type { Store } from "@turnkeeper/core";
import { postgres } from "@turnkeeper/postgres";
import { sqlite, sqliteInMemory } from "@turnkeeper/sqlite";
import { findPostgres, startPostgres } from "@turnkeeper/testkit";
import { type Recalled, recallAll, recordChat, unaskedAll } from "../../recalling.js";
import { type Chat, type ChatLine, readLocomo } from "../locomo.js";
import { rounded } from "../report.js";
import { median, percentile } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const READ_CHARS = 6000;
const STRANGE_QUESTIONS = 40;
const LONG = "long";

const share = (found: readonly boolean[]): number =>
  (100 * found.filter(Boolean).length) / found.length;

const meanShare = (questions: readonly boolean[][]): number =>
  questions.reduce((total, found) => total + share(found), 0) / questions.length;

/** For each question, whether each of its evidence messages is in what the model read. */
const evidenceIn = (
  chats: readonly Chat[],
  read: (chat: number, question: number) => string | undefined,
): boolean[][] =>
  chats.flatMap((chat, index) =>
    chat.questions.map(({ evidence }, at) =>
      evidence.map(({ text }) => read(index, at)?.includes(text) ?? false),
    ),
  );

/** Asks each question as a message, and then the questions of another chat, which need no lines. */
async function unaskedRow(chats: readonly Chat[]): Promise<Row> {
  const questionsOf = (index: number): string[] =>
    chats[index % chats.length]?.questions.map(({ question }) => question) ?? [];
  async function ask(
    messagesOf: (index: number) => string[],
    session?: { recallChars: number },
  ): Promise<Record<string, string[]>> {
    const database = sqliteInMemory();
    try {
      const store = database.open();
      for (const [index, { lines }] of chats.entries()) await recordChat(store, `${index}`, lines);
      const messages = Object.fromEntries(chats.map((_, index) => [index, messagesOf(index)]));
      return await unaskedAll(store, messages, session);
    } finally {
      database.dispose();
    }
  }
  const found = (results: Record<string, string[]>): number =>
    meanShare(evidenceIn(chats, (chat, question) => results[chat]?.[question]));
  const asked = await ask(questionsOf);
  const blocks = Object.values(asked).flat();
  const strangers = await ask((index) => questionsOf(index + 1).slice(0, STRANGE_QUESTIONS));
  const sizes = blocks.map(({ length }) => length);
  const withLines = (given: readonly string[]): string => rounded(share(given.map(Boolean)));
  return {
    figure: "Evidence that comes unasked",
    unit: "%",
    value: found(asked),
    floor: { name: "no old lines", value: found(await ask(questionsOf, { recallChars: 0 })) },
    guard: { of: "value", is: "≥", limit: 60 },
    note: `Each question is sent as a message, word for word. ${withLines(blocks)}% of them get old lines, in a median of ${count(median(sizes))} characters and at most ${count(Math.max(...sizes))}. Of questions about another chat, ${withLines(Object.values(strangers).flat())}% get some.`,
  };
}

function foundRow(store: string, chats: readonly Chat[], results: Record<string, Recalled[]>): Row {
  const questions = evidenceIn(chats, (chat, at) => results[chat]?.[at]?.text.slice(0, READ_CHARS));
  const pooled = questions.flat();
  return {
    figure: `Recall on ${store}: evidence found`,
    unit: "%",
    value: meanShare(questions),
    guard: { of: "value", is: "≥", limit: 83.5 },
    note: `The share of a question's evidence messages that are whole in the first ${count(READ_CHARS)} characters of the tool's result, as a mean over ${count(questions.length)} questions. Of all ${count(pooled.length)} together it is ${rounded(share(pooled))}%.`,
  };
}

function timeRow(store: string, messages: number, results: readonly Recalled[]): Row {
  const times = results.map(({ ms }) => ms);
  return {
    figure: `Recall on ${store}: a search of ${count(messages)} messages`,
    unit: "ms",
    value: median(times),
    note: `The whole tool call, for ${times.length} of the questions, in one chat that repeats all the messages. The 95th percentile is ${rounded(percentile(times, 95))} ms.`,
  };
}

export async function recall({ scope, size }: Bench, file: string): Promise<Row[]> {
  const chats = readLocomo(file).slice(0, size(Infinity, 2));
  const messages = size(100_000, 2000);
  const all = chats.flatMap(({ lines }) => lines);
  const long = Array.from({ length: messages }, (_, at) => all[at % all.length] as ChatLine);
  const asked = chats.map(({ questions }) => questions.map(({ query }) => query));
  const queries = {
    ...Object.fromEntries(asked.entries()),
    [LONG]: asked.flat().filter((_, at) => at % 4 === 0),
  };

  const dir = await scope.folder();
  const seeded = await scope.open(() => sqlite(dir, { durable: false }));
  for (const [index, { lines }] of chats.entries()) await recordChat(seeded, `${index}`, lines);
  await recordChat(seeded, LONG, long);
  const stores = new Map<string, Store>([["SQLite", seeded]]);
  if (findPostgres()) {
    const server = await scope.open(startPostgres);
    const copy = await scope.open(() => postgres(server.url));
    await copy.restore(seeded.dump());
    stores.set("PostgreSQL", copy);
  }

  const rows = [await unaskedRow(chats)];
  for (const [name, store] of stores) {
    const results = await recallAll(store, queries);
    rows.push(foundRow(name, chats, results), timeRow(name, messages, results[LONG] ?? []));
  }
  return rows;
}
