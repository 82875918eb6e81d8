import { randomUUID } from "node:crypto";
import type { StoreStart } from "@turnkeeper/core/adapter";
import { describeError } from "@turnkeeper/core/adapter";
import { pause, untilAny } from "@turnkeeper/waiting";
import type { Context } from "./context.js";
import { type Database, isOutage } from "./database.js";
import { createEraser } from "./erasures.js";
import type { Jobs } from "./jobs.js";
import { runLead } from "./lead.js";
import { createLeases } from "./leases.js";
import { createLink, type Signal } from "./link.js";
import type { Settings } from "./options.js";
import { ALIVE } from "./route.js";
import type { Holder } from "./serve.js";
import { recoverOverdue, sweep } from "./upkeep.js";
import { createWorker } from "./worker.js";

const BEAT_MS = 500;
const SWEEP_MS = 60_000;

/** A started store: one member of the cluster. */
export interface Node {
  work(channel: string, holder: Holder, stop: AbortSignal): Promise<void>;
  lead(
    channel: string,
    task: (signal: AbortSignal) => Promise<void>,
    stop: AbortSignal,
  ): Promise<void>;
  /** Call it after `closing` has aborted. */
  leave(): Promise<void>;
}

interface News {
  peers: { node: string; channels: string[] }[] | null;
  held: { name: string; job: string | null; attempt: number | null; seq: number }[] | null;
  erasures: { conversation: string; seq: number }[] | null;
}

const beatSql = (s: string): string => `
  WITH worker AS (
    INSERT INTO ${s}.workers VALUES ($1, $2, $3, $4, $5, now()) ON CONFLICT (node)
    DO UPDATE SET channels = $3, holds = $4, has_room = $5, seen_at = now()
  ), machine AS (
    INSERT INTO ${s}.machines VALUES ($2, now()) ON CONFLICT (name) DO UPDATE SET seen_at = now()
  )
  SELECT
    (SELECT json_agg(x) FROM (SELECT node, channels FROM ${s}.workers
       WHERE node <> $1 AND has_room AND ${ALIVE}) x) AS peers,
    (SELECT json_agg(x) FROM (SELECT name, job, attempt, last_seq AS seq FROM ${s}.conversations
       WHERE name = ANY ($6)) x) AS held,
    (SELECT json_agg(x) FROM (SELECT conversation, seq FROM ${s}.erasures
       WHERE machine = $2) x) AS erasures,
    CASE WHEN $7 THEN ${s}.tell('{"kind": "changed"}') END`;

export async function join(
  db: Database,
  jobs: Jobs,
  { machine, maxHolds }: Settings,
  { report, onForgotten }: StoreStart,
  closing: AbortSignal,
): Promise<Node> {
  const s = db.schema;
  const self = { node: randomUUID(), machine };
  const leases = createLeases(jobs);
  const context: Context = {
    db,
    jobs,
    leases,
    self,
    closing,
    holdings: new Map(),
    holders: new Map(),
    warn(event: string, what: string, error: unknown, conversation?: string): void {
      // The heartbeat reports an outage, once.
      if (closing.aborted || (event === "store-failed" && isOutage(error))) return;
      const message = `${what}, and will be tried again: ${describeError(error)}`;
      report({ level: "warn", event, message, ...(conversation ? { conversation } : {}) });
    },
  };
  let peers: NonNullable<News["peers"]> = [];
  const peersOf = (channel: string): string[] =>
    peers.filter(({ channels }) => channels.includes(channel)).map(({ node }) => node);
  const erase = createEraser(context, onForgotten);
  const worker = createWorker(context, erase, { of: peersOf, announce: beat }, maxHolds);
  const link = createLink(db, hear);
  const leads = new Map<Promise<void>, string>();
  const candidates = new Set<() => void>();
  let announced = JSON.stringify([[], true]);
  let connected = true;
  let lastBeat: Promise<void> = Promise.resolve();
  let nextBeat: Promise<void> | undefined;

  function hear(signal: Signal): void {
    if (closing.aborted) return;
    if (signal.kind === "changed") void beat();
    else if (signal.kind === "forgotten") void erase(signal.conversation, signal.seq);
    else if (signal.kind === "recorded")
      context.holdings.get(signal.conversation)?.recorded(signal.seq);
    else if (!peersOf(signal.channel).includes(signal.node ?? ""))
      worker.look(signal.channel, "awake");
  }

  /** Says that this node is alive, and catches up on whatever the signals did not bring. */
  async function exchange(): Promise<void> {
    const holdings = new Map(context.holdings);
    const channels = worker.channels().sort();
    const hasRoom = worker.holds() < maxHolds;
    const offer = JSON.stringify([channels, hasRoom]);
    const { rows } = await link.executeSql(beatSql(s), [
      ...[self.node, machine, channels, worker.holds(), hasRoom],
      ...[[...holdings.keys()], offer !== announced],
    ]);
    announced = offer;
    const news: News = rows[0];
    peers = news.peers ?? [];
    for (const { name, job, attempt, seq } of news.held ?? []) {
      const holding = holdings.get(name);
      if (holding?.job.id === job && holding.job.retryCount === attempt) holding.recorded(seq);
      else holding?.lose();
    }
    for (const { conversation, seq } of news.erasures ?? []) void erase(conversation, seq);
    await leases.renew(link);
    for (const channel of channels) worker.look(channel, "all");
    for (const candidate of [...candidates]) candidate();
  }

  /** Resolves after an exchange that began after this call. */
  function beat(): Promise<void> {
    nextBeat ??= lastBeat.then(async () => {
      nextBeat = undefined;
      if (closing.aborted) return;
      try {
        await exchange();
        if (!connected)
          report({ level: "info", event: "database-back", message: "PostgreSQL is back." });
        connected = true;
      } catch (error) {
        if (connected) context.warn("database-lost", "Reaching the database failed", error);
        connected = false;
      }
    });
    lastBeat = nextBeat;
    return nextBeat;
  }

  const nextChance = (stop: AbortSignal): Promise<void> =>
    new Promise<void>((resolve) => {
      const done = (): void => {
        candidates.delete(done);
        stop.removeEventListener("abort", done);
        resolve();
      };
      candidates.add(done);
      stop.addEventListener("abort", done);
      if (stop.aborted) done();
    });

  async function every(ms: number, stop: AbortSignal, task: () => Promise<void>): Promise<void> {
    while (!stop.aborted) {
      await task().catch((error) => context.warn("store-failed", "Upkeep failed", error));
      await pause(ms, stop);
    }
  }

  async function recover(): Promise<void> {
    const queues = await Promise.all([
      ...worker.channels().map((channel) => jobs.queue("work", channel)),
      ...[...leads.values()].map((channel) => jobs.queue("lead", channel)),
    ]);
    if (queues.length > 0) await recoverOverdue(context, queues);
  }

  // Durably, unlike a heartbeat: a machine that is not listed never hears of a `forget`.
  await db.query(`INSERT INTO ${s}.machines VALUES ($1) ON CONFLICT DO NOTHING`, [machine]);
  await beat();
  const loops = [every(BEAT_MS, closing, beat), every(BEAT_MS, closing, recover)];

  return {
    work: (channel: string, holder: Holder, stop: AbortSignal): Promise<void> =>
      untilAny([stop, closing], (signal) => {
        const ended = new AbortController();
        void every(SWEEP_MS, ended.signal, () => sweep(context, channel));
        return worker.work(channel, holder, signal).finally(() => ended.abort());
      }),
    async lead(
      channel: string,
      task: (signal: AbortSignal) => Promise<void>,
      stop: AbortSignal,
    ): Promise<void> {
      const running = untilAny([stop, closing], (signal) =>
        runLead(context, channel, task, signal, nextChance),
      );
      leads.set(running, channel);
      await running.finally(() => leads.delete(running));
    },
    async leave(): Promise<void> {
      const abandoned = leases.dropAll();
      await Promise.all([...loops, lastBeat]);
      try {
        await db.once(
          `WITH worker AS (DELETE FROM ${s}.workers WHERE node = $1),
                machine AS (UPDATE ${s}.machines SET seen_at = NULL WHERE name = $2)
           SELECT`,
          [self.node, machine],
        );
        for (const { queue, job } of abandoned) await jobs.boss.fail(queue, job);
        await db.once(`SELECT ${s}.tell('{"kind": "changed"}')`);
      } catch {
        // The others will notice when the heartbeats stay away.
      }
      await link.close();
    },
  };
}
