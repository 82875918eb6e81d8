import { randomUUID } from "node:crypto";
import type { StoreStart } from "@turnkeeper/core/adapter";
import { createScheduler, type Faults, type Queue, type Scheduler } from "@turnkeeper/scheduler";
import { pause, untilAny } from "@turnkeeper/waiting";
import { type Database, isOutage } from "../database/database.js";
import type { Settings } from "../options.js";
import { claimJobs } from "./claim.js";
import type { Context } from "./context.js";
import { deleteErasure, pendingErasures } from "./erasures.js";
import { type News, sendHeartbeat } from "./heartbeat.js";
import { runLead } from "./lead.js";
import { createLeases } from "./leases.js";
import { createLink, type Notification, sharesConnections } from "./link.js";

const BEAT_MS = 500;

/** A started store: one member of the cluster. */
export interface Node {
  work: Scheduler["work"];
  lead(
    channel: string,
    task: (signal: AbortSignal) => Promise<void>,
    stop: AbortSignal,
  ): Promise<void>;
  /** Acts on an entry that this node has recorded, where no notification will say so. */
  recorded(): void;
  /** Call it after `closing` has aborted. */
  leave(): Promise<void>;
}

export async function join(
  db: Database,
  faults: Faults,
  { machine, maxHolds }: Settings,
  start: StoreStart,
  closing: AbortSignal,
): Promise<Node> {
  const s = db.schema;
  const { report } = start;
  const self = { node: randomUUID(), machine };
  const leases = createLeases();
  const warn: Faults["warn"] = (event, what, error, conversation) => {
    // An outage fails every statement, so only the heartbeat reports it.
    if (event !== "store-failed" || !isOutage(error)) faults.warn(event, what, error, conversation);
  };
  const context: Context = {
    db,
    faults: { ...faults, warn },
    leases,
    self,
    look: (channel: string): void => scheduler.look(channel),
  };
  let peers: News["peers"] = [];
  const peersOf = (channel: string): string[] =>
    peers.filter(({ channels }) => channels.includes(channel)).map(({ node }) => node);
  const pooled = await db.retryOutages(() => sharesConnections(db));
  const queue: Queue = {
    machine,
    maxHolds,
    claim: async (channel, room) => ({
      jobs: await claimJobs(context, channel, peersOf(channel), room),
    }),
    erasures: (name) => pendingErasures(db, machine, name),
    erased: (name, erasure) => deleteErasure(db, machine, name, erasure),
    announce: beat,
  };
  const scheduler = createScheduler(queue, start, context.faults, closing);
  const link = createLink(db, !pooled, onNotification);
  const waiters = new Set<() => void>();
  let announced = JSON.stringify([[], true]);
  let connected = true;
  let lastBeat: Promise<void> = Promise.resolve();
  let nextBeat: Promise<void> | undefined;

  function onNotification(news: Notification): void {
    if (closing.aborted) return;
    if (news.kind === "changed") void beat();
    else if (news.kind === "recorded") scheduler.recorded(news.conversation, news.seq);
    else if (news.kind !== "job") scheduler.erase(news.conversation);
    else if (!peersOf(news.channel).includes(news.node ?? "")) scheduler.look(news.channel);
  }

  /** Sends a heartbeat, and catches up on whatever the notifications did not bring. */
  async function exchange(): Promise<void> {
    const channels = scheduler.channels().sort();
    const holds = scheduler.holdCount();
    const hasRoom = holds < maxHolds;
    const offer = JSON.stringify([channels, hasRoom]);
    const news = await sendHeartbeat(
      context,
      link,
      { channels, holds, hasRoom },
      offer !== announced,
    );
    announced = offer;
    peers = news.peers;
    for (const { name, seq } of news.held) scheduler.recorded(name, seq);
    for (const { conversation } of news.erasures) scheduler.erase(conversation);
    scheduler.look();
    for (const waiter of [...waiters]) waiter();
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
        if (connected) warn("database-lost", "Reaching the database failed", error);
        connected = false;
      }
    });
    lastBeat = nextBeat;
    return nextBeat;
  }

  const nextHeartbeat = (stop: AbortSignal): Promise<void> =>
    new Promise<void>((resolve) => {
      const done = (): void => {
        waiters.delete(done);
        stop.removeEventListener("abort", done);
        resolve();
      };
      waiters.add(done);
      stop.addEventListener("abort", done);
      if (stop.aborted) done();
    });

  async function keepBeating(): Promise<void> {
    while (!closing.aborted) {
      await pause(BEAT_MS, closing);
      await beat();
    }
  }

  // Unlike a heartbeat this write is durable, because a machine that is not listed never hears of a `forget`.
  await db.query(`INSERT INTO ${s}.machines VALUES ($1) ON CONFLICT DO NOTHING`, [machine]);
  await db.query(`DELETE FROM ${s}.workers WHERE seen_at < now() - interval '1 hour'`);
  await beat();
  const beating = keepBeating();

  return {
    work: scheduler.work,
    lead: (
      channel: string,
      task: (signal: AbortSignal) => Promise<void>,
      stop: AbortSignal,
    ): Promise<void> =>
      untilAny([stop, closing], (signal) => runLead(context, channel, task, signal, nextHeartbeat)),
    recorded(): void {
      if (pooled) void beat();
    },
    async leave(): Promise<void> {
      const abandoned = leases.all();
      for (const lease of abandoned) lease.drop();
      await Promise.all([beating, lastBeat]);
      try {
        await db.once(
          `WITH worker AS (DELETE FROM ${s}.workers WHERE node = $1),
                machine AS (UPDATE ${s}.machines SET seen_at = NULL WHERE name = $2),
                held AS (UPDATE ${s}.jobs SET lease = NULL, due_at = now() WHERE lease = ANY ($3)),
                led AS (DELETE FROM ${s}.leads WHERE lease = ANY ($3))
           SELECT ${s}.tell('{"kind": "changed"}')`,
          [self.node, machine, abandoned.map(({ id }) => id)],
        );
      } catch {
        // The other nodes will notice when the heartbeats stay away.
      }
      await link.close();
    },
  };
}
