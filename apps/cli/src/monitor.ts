import type { AutoReply } from "@turnkeeper/auto-reply";
import type { Report } from "@turnkeeper/core";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { type HttpServer, serve } from "./http.js";

export interface Monitor extends HttpServer {
  observe(report: Report): void;
}

function createMetrics(health: AutoReply["health"]): {
  registry: Registry;
  observe: Monitor["observe"];
} {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `turnkeeper_${name}_total`, help, labelNames, registers });
  const events = counter("events", "Everything reported, by name", "event", "level");
  const turns = counter("turns", "Ended turns, by the reason that they ended", "reason");
  const parts = counter("parts", "Finished parts, by outcome", "outcome");
  const doubles = counter("possible_duplicates", "Parts sent again after an unknown outcome");
  const cost = counter("cost_usd", "The model's cost, as the CLI estimates it");
  const seconds = new Histogram({
    name: "turnkeeper_turn_seconds",
    help: "From the start of a turn to its end",
    buckets: [0.1, 0.5, 1, 2, 5, 10, 30, 60, 180, 600],
    registers,
  });
  new Gauge({
    name: "turnkeeper_channel_up",
    help: "1 while the channel can receive messages",
    labelNames: ["platform"],
    registers,
    collect(): void {
      for (const { platform, deaf } of health().channels)
        this.set({ platform }, deaf === undefined ? 1 : 0);
    },
  });
  new Gauge({
    name: "turnkeeper_oldest_wait_seconds",
    help: "The age of the oldest message that waits for its answer on this machine",
    registers,
    collect(): void {
      this.set(health().oldestWaitSeconds ?? 0);
    },
  });
  const timers = new Map<string | undefined, () => void>();

  function observe({ event, level, conversation, detail = {} }: Report): void {
    events.inc({ event, level });
    if (event === "turn-started") timers.set(conversation, seconds.startTimer());
    if (event === "turn-ended") {
      turns.inc({ reason: String(detail.reason) });
      timers.get(conversation)?.();
      timers.delete(conversation);
    }
    if (event === "part-ended") parts.inc({ outcome: String(detail.outcome) });
    if (event === "send-deferred" && detail.mayDouble) doubles.inc();
    if (event === "run-ended" && Number(detail.costUsd) > 0) cost.inc(Number(detail.costUsd));
  }
  return { registry, observe };
}

/** Serves `/health` and `/metrics`. */
export async function startMonitor(
  address: { host: string; port: number },
  health: AutoReply["health"],
): Promise<Monitor> {
  const { registry, observe } = createMetrics(health);
  const server = await serve("monitor", address, async (request, response) => {
    const route = request.url?.split("?")[0];
    if (route === "/metrics") {
      response
        .writeHead(200, { "content-type": registry.contentType })
        .end(await registry.metrics());
    } else if (route === "/health") {
      const now = health();
      response
        .writeHead(now.ok ? 200 : 503, { "content-type": "application/json" })
        .end(JSON.stringify(now));
    } else {
      response.writeHead(404).end("Try /health or /metrics.\n");
    }
  });
  return { ...server, observe };
}
