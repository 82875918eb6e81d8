import type { Store } from "@turnkeeper/core";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { findPostgres, startPostgres } from "@turnkeeper/testkit";
import { type Recalled, recallAll, recordChat } from "../../recalling.js";
import { type Chat, type ChatLine, readLocomo } from "../locomo.js";
import { rounded } from "../report.js";
import { median, percentile } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const READ_CHARS = 6000;
const LONG = "long";

function foundRow(store: string, chats: readonly Chat[], results: Record<string, Recalled[]>): Row {
  const questions = chats.flatMap((chat, index) =>
    chat.questions.map(({ evidence }, at) => {
      const read = results[index]?.[at]?.text.slice(0, READ_CHARS) ?? "";
      return evidence.map(({ text }) => read.includes(text));
    }),
  );
  const share = (found: readonly boolean[]): number =>
    (100 * found.filter(Boolean).length) / found.length;
  const pooled = questions.flat();
  return {
    figure: `Recall on ${store}: evidence found`,
    unit: "%",
    value: questions.reduce((total, found) => total + share(found), 0) / questions.length,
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
  const chats = readLocomo(file).slice(0, size(Infinity, 1));
  const messages = size(100_000, 2000);
  const all = chats.flatMap(({ lines }) => lines);
  const long = Array.from({ length: messages }, (_, at) => all[at % all.length] as ChatLine);
  const asked = chats.map(({ questions }) => questions.map(({ query }) => query));
  const queries = {
    ...Object.fromEntries(asked.entries()),
    [LONG]: asked.flat().filter((_, at) => at % 4 === 0),
  };

  const close = (store: Store): Promise<void> => store.close();
  const dir = await scope.folder();
  const seeded = await scope.own(() => sqlite(dir, { durable: false }), close);
  for (const [index, { lines }] of chats.entries()) await recordChat(seeded, `${index}`, lines);
  await recordChat(seeded, LONG, long);
  const stores = new Map<string, Store>([["SQLite", seeded]]);
  if (findPostgres()) {
    const server = await scope.own(startPostgres, (started) => started.close());
    const copy = await scope.own(() => postgres(server.url), close);
    await copy.restore(seeded.dump());
    stores.set("PostgreSQL", copy);
  }

  const rows: Row[] = [];
  for (const [name, store] of stores) {
    const results = await recallAll(store, queries);
    rows.push(foundRow(name, chats, results), timeRow(name, messages, results[LONG] ?? []));
  }
  return rows;
}
