import { setTimeout as sleep } from "node:timers/promises";
import { sqlite } from "@turnkeeper/sqlite";
import { seeded } from "../../random.js";
import { recordChat } from "../../recalling.js";
import type { ChatLine } from "../locomo.js";
import { longestBlock } from "../pauses.js";
import { startPipeline } from "../pipeline.js";
import { rounded } from "../report.js";
import { timed, times } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const LONG = "memory:bot:long";
const PAGE = 200;
const REST_MS = 20;

/** Twenty words each. As in real talk, a few words are common and most are rare. */
function talk(messages: number): ChatLine[] {
  const random = seeded(1);
  const word = (): string => `w${Math.floor(30_000 ** (random.below(1e6) / 1e6)).toString(36)}`;
  return times(messages, () => ({ speaker: "Ada", text: times(20, word).join(" "), at: 1 }));
}

/** SQLite works on the bot's own thread, so only there can erasing hold the bot up. */
export async function erasure({ scope, size }: Bench): Promise<Row[]> {
  const messages = size(100_000, 2000);
  const dir = await scope.folder();
  const seeding = sqlite(dir, { durable: false });
  await recordChat(seeding, "long", talk(messages)).finally(() => seeding.close());
  const store = sqlite(dir);
  const pipeline = await scope.own(
    () => startPipeline(store, { id: "1", handle: "bot" }),
    (started) => started.close(),
  );
  await pipeline.ask({ chat: "live" });

  async function besideChat(what: string, work: () => Promise<unknown>): Promise<Row> {
    let [took, slowest] = [0, 0];
    async function chat(): Promise<void> {
      while (took === 0) {
        slowest = Math.max(slowest, await timed(() => pipeline.ask({ chat: "live" })));
        await sleep(REST_MS);
      }
    }
    const run = async (): Promise<void> => {
      const begun = performance.now();
      await work().finally(() => {
        took = performance.now() - begun;
      });
    };
    const row = await longestBlock(what, () => Promise.all([run(), chat()]));
    const note = `On durable SQLite. It took ${rounded(took)} ms, and a live chat's slowest turn meanwhile took ${rounded(slowest)} ms.`;
    return { ...row, note };
  }

  const old = messages / 10;
  const trimming = await besideChat(
    `Erasing the oldest ${count(old)} of ${count(messages)} messages`,
    async () => {
      for (let after = 0; after < old; after += PAGE) {
        const page = await store.read(LONG, { after, limit: PAGE });
        await store.rewrite(LONG, { replace: [], remove: page.map(({ seq }) => seq) });
      }
      await store.finishErasure(LONG, messages);
    },
  );
  return [trimming, await besideChat("`forget` of the rest", () => store.forget(LONG))];
}
