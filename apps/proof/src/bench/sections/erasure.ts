import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Report } from "@turnkeeper/core";
import { sqlite } from "@turnkeeper/sqlite";
import { seeded } from "../../random.js";
import { recordChat } from "../../recalling.js";
import { LIMITS } from "../bot.js";
import type { ChatLine } from "../locomo.js";
import { longestBlock } from "../pauses.js";
import { startPipeline } from "../pipeline.js";
import { rounded } from "../report.js";
import { timed, times } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const BOT = "telegram:1";
const REST_MS = 20;

/** Twenty words each, a few of them common. The first tenth is old, and Bob says each tenth line. */
function talk(messages: number): ChatLine[] {
  const random = seeded(1);
  const word = (): string => `w${Math.floor(30_000 ** (random.below(1e6) / 1e6)).toString(36)}`;
  return times(messages, () => times(20, word).join(" ")).map((text, line) => ({
    speaker: line % 10 === 0 ? "Bob" : "Ada",
    text,
    at: line < messages / 10 ? 1 : Date.now(),
  }));
}

/** SQLite works on the bot's own thread, so only there can erasing hold the bot up. */
export async function erasure({ scope, size }: Bench): Promise<Row[]> {
  const messages = size(100_000, 2000);
  const dir = await scope.folder();
  const seeding = sqlite(dir, { durable: false });
  await recordChat(seeding, "long", talk(messages), BOT).finally(() => seeding.close());
  const store = sqlite(dir);
  const events = new EventEmitter();
  const onEvent = ({ event }: Report): void => void events.emit(event);
  const pipeline = await scope.own(
    () => startPipeline(store, { id: "1", handle: "bot" }, { onEvent }),
    (started) => started.close(),
  );
  await pipeline.ask({ chat: "live" });
  await pipeline.ask({ chat: "long" });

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

  const { replies } = pipeline;
  const untilErased = (start: () => unknown): Promise<unknown> =>
    Promise.all([once(events, "erasure-ended"), start()]);
  return [
    await besideChat(`Retention erasing the oldest tenth of ${count(messages)} messages`, () =>
      untilErased(() => replies.reconfigure({ retentionDays: 30, limits: LIMITS })),
    ),
    await besideChat("`forget --person` of a tenth of the rest", () =>
      untilErased(() => replies.forgetPerson("telegram:Bob")),
    ),
    await besideChat("`forget` of the rest", () => replies.forget(`${BOT}:long`)),
  ];
}
