import { setTimeout as sleep } from "node:timers/promises";
import { startBot } from "../bot.js";
import { median, times } from "../sampling.js";
import type { Bench, Row } from "../section.js";
import { ANSWER, instantModel, startTimedTelegram } from "../stand-ins.js";

const MODEL_MS = 4000;

export async function crowd(bench: Bench): Promise<Row[]> {
  const model = await instantModel(bench);
  const telegram = await startTimedTelegram(bench);
  const places = times(bench.size(32, 4), telegram.direct);
  await startBot(bench, { telegram, model, places });
  for (const place of places) await telegram.ask(place);
  model.script(() => sleep(MODEL_MS, ANSWER));
  const latencies = await Promise.all(places.map(telegram.ask));
  return [
    {
      figure: `${places.length} chats that have talked before ask at once: all answered`,
      unit: "ms",
      value: Math.max(...latencies),
      floor: { name: "the model's time", value: MODEL_MS },
      guard: { of: "ratio", is: "≤", limit: 1.3 },
      note: `Half were answered within ${Math.round(median(latencies))} ms.`,
    },
  ];
}
