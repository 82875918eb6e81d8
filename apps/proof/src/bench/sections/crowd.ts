import { setTimeout as sleep } from "node:timers/promises";
import { startBot } from "../bot.js";
import { median, times } from "../sampling.js";
import type { Bench, Row } from "../section.js";
import { ANSWER, createStage, instantModel } from "../stage.js";

const MODEL_MS = 4000;

export async function crowd(bench: Bench): Promise<Row[]> {
  const model = await instantModel(bench);
  const stage = await createStage(bench);
  const places = times(bench.size(32, 4), stage.direct);
  await startBot(bench, { stage, model, places });
  for (const place of places) await stage.ask(place);
  model.script(() => sleep(MODEL_MS, ANSWER));
  const latencies = await Promise.all(places.map(stage.ask));
  return [
    {
      figure: `${places.length} chats that have talked before ask at once: all answered`,
      unit: "ms",
      value: Math.max(...latencies),
      floor: { name: "the model's time", value: MODEL_MS },
      target: { of: "ratio", is: "≤", limit: 1.3 },
      note: `Half were answered within ${Math.round(median(latencies))} ms.`,
    },
  ];
}
