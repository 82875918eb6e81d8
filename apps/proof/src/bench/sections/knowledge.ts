import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createAutoReply } from "@turnkeeper/auto-reply";
import { sqlite } from "@turnkeeper/sqlite";
import { memoryChannel, scriptedRunner } from "@turnkeeper/testkit";
import { type Random, seeded } from "../../random.js";
import { LIMITS } from "../bot.js";
import { rounded } from "../report.js";
import { median, percentile, timed, times } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const SYLLABLES = "ba con de fi ga hol in ka lo men nu or pre qui re sta tu ver wi zo".split(" ");
const VOCABULARY = 40_000;
const SECTIONS = 4;
const SECTION_WORDS = 100;
const SEARCHES = 100;
/** A status post would be taken for the answer of a search that waits. */
const SETTINGS = { limits: LIMITS, progress: false };

/** A made-up word. As in a real language, the nth most common word is used about 1/n as often. */
function word(random: Random): string {
  const rank = Math.floor(VOCABULARY ** (random.below(1e6) / 1e6));
  const digits = [...rank.toString(SYLLABLES.length)];
  return digits.map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join("");
}

const words = (random: Random, length: number): string =>
  times(length, () => word(random)).join(" ");
const nameOf = (page: number): string => join(`${page % 50}`, `page-${page}.md`);

/** Writes the pages, and gives for each a query that is made of six words of one of its sections. */
function writePages(folder: string, pages: number): string[] {
  const random = seeded(1);
  return Array.from({ length: pages }, (_, page) => {
    const bodies = times(SECTIONS, () => words(random, SECTION_WORDS));
    const text = bodies.map((body) => `## ${words(random, 3)}\n\n${body}.\n`).join("\n");
    mkdirSync(join(folder, nameOf(page), ".."), { recursive: true });
    writeFileSync(join(folder, nameOf(page)), `# ${words(random, 3)}\n\n${text}`);
    return random.pick(bodies).split(" ").slice(0, 6).join(" ");
  });
}

export async function knowledge({ scope, size }: Bench): Promise<Row[]> {
  const pages = size(5000, 300);
  const [folder, data] = [await scope.folder(), await scope.folder()];
  const queries = writePages(folder, pages);

  let found = "";
  let searchMs = 0;
  const runner = scriptedRunner(async ({ input, call }) => {
    const query = [...input.matchAll(/Find (.*)/g)].at(-1)?.[1];
    if (query) searchMs = await timed(async () => (found = (await call("search", { query })).text));
    return "Done.";
  });
  const chat = memoryChannel();
  const replies = await scope.open(() =>
    createAutoReply({ runner, store: sqlite(data, { durable: false }), ...SETTINGS }),
  );
  await replies.attach(chat);

  let asked = 0;
  /** Each question has a chat of its own, so that one turn is like another. */
  async function ask(text: string): Promise<void> {
    const id = `${++asked}`;
    await chat.say(text, { sender: { id, name: "Ada" } });
    await chat.until(() => chat.posts({ chat: id }).length > 0);
  }
  async function search(query: string): Promise<number> {
    await ask(`Find ${query}`);
    return searchMs;
  }

  const idle: number[] = [];
  while (idle.length < 200) idle.push(await timed(() => ask("Hello")));

  replies.reconfigure({ ...SETTINGS, knowledge: folder });
  let indexMs: number | undefined;
  const indexing = search("anything").then((ms) => (indexMs = ms));
  const busy: number[] = [];
  while (indexMs === undefined && busy.length < 200) {
    busy.push(await timed(() => ask("Hello")));
    await sleep(10);
  }
  await indexing;

  const searches: number[] = [];
  let hits = 0;
  for (let at = 0; at < SEARCHES; at++) {
    const page = Math.floor((at * pages) / SEARCHES);
    searches.push(await search(queries[page] ?? ""));
    if (found.includes(`name="${nameOf(page)}"`)) hits += 1;
  }
  writeFileSync(join(folder, nameOf(0)), "# Wombats\n\nThey dig.");
  const afterEdit = await search("wombat");
  if (!found.includes("They dig.")) throw new Error("The search did not find an edited page.");

  const floor = idle.slice(100);
  return [
    {
      figure: `Knowledge: a search of ${count(pages)} pages`,
      unit: "ms",
      value: median(searches),
      guard: { of: "value", is: "≤", limit: 50 },
      note: `The whole tool call, on pages of ${SECTIONS * SECTION_WORDS} made-up words. The 95th percentile is ${rounded(percentile(searches, 95))} ms. ${hits} of ${SEARCHES} searches for six words of a page showed that page. The first search after an edit took ${rounded(afterEdit)} ms.`,
    },
    {
      figure: `Knowledge: a reply while ${count(pages)} pages are indexed`,
      unit: "ms",
      value: median(busy),
      floor: { name: "with nothing to index", value: median(floor) },
      note: `With an in-process runner and channel. The slowest of ${busy.length} replies took ${rounded(Math.max(...busy))} ms, against ${rounded(Math.max(...floor))} ms. The indexing took ${rounded(indexMs ?? 0)} ms, and only a search waits for it.`,
    },
  ];
}
