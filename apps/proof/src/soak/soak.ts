import { join } from "node:path";
import type { Store } from "@turnkeeper/core";
import { restoreState } from "@turnkeeper/core/internal";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import {
  startDiscord,
  startModel,
  startPostgres,
  startSlack,
  startTelegram,
} from "@turnkeeper/testkit";
import { runChaos, type Takeover } from "./chaos.js";
import { commandWorkload, openAdminChats } from "./commands/index.js";
import { createFleet, hasStarted } from "./fleet.js";
import { createNode } from "./node.js";
import type { Options } from "./options.js";
import { describe } from "./report.js";
import { type Conversation, openConversations, type Stage, tally, within } from "./stage.js";
import { messageWorkload } from "./workload.js";

const START_MS = 120_000;
const FINISH_MS = 180_000;

/** What a conversation still has to do, if anything. */
async function unfinished({ id, sent }: Conversation, store: Store): Promise<string | undefined> {
  const state = restoreState(await store.load(id));
  const [command] = await store.read(id, { types: ["command"], newestFirst: true, limit: 1 });
  if (command?.type !== "command" || command.id !== sent.at(-1)?.id)
    return `${id} has not recorded its last message`;
  if (!state) return `${id} has a checkpoint that cannot be read`;
  const { phase, queue, outbox, schedules } = state;
  const [requests, replies] = [queue.requests.length, outbox.replies.length];
  const isRecorded = state.seq >= command.seq;
  if (isRecorded && phase === "idle" && requests + replies + schedules.length === 0)
    return undefined;
  const last = await store.read(id, { newestFirst: true, limit: 5 });
  const tail = last.map(({ seq, type }) => `${seq} ${type}`).toReversed();
  return `${id} is ${phase}, with ${requests} requests waiting, ${replies} replies unsent and ${schedules.length} schedules, and its journal ends in ${tail.join(", ")}`;
}

/** Runs one soak in `dir`. Whatever happens, it leaves no process running. */
export async function soak(
  options: Options,
  dir: string,
  control: AbortController,
  onRound: (done: number, of: number) => void,
): Promise<{ passed: boolean; report: string }> {
  const database = options.nodes > 1 ? await startPostgres() : undefined;
  const chats = await Promise.all([startTelegram(), startDiscord(), startSlack()]);
  const [telegram, discord, slack] = chats;
  const model = await startModel(undefined, { keepRequests: false });
  const stage: Stage = {
    seed: options.seed,
    telegram,
    discord,
    slack,
    conversations: chats.flatMap(options.commands ? openAdminChats : openConversations),
    nodes: Array.from({ length: options.nodes }, (_, at) =>
      createNode(dir, `node${at + 1}`, model),
    ),
    signal: control.signal,
    giveUp: (reason) => control.abort(reason),
    violations: [],
    tallies: new Map(),
  };
  const { nodes, conversations, violations } = stage;
  const fleet = createFleet(stage);
  const workload = options.commands
    ? commandWorkload(stage, options.commands, dir)
    : messageWorkload(stage, options.messages, dir);
  let store: Store | undefined;
  let takeovers: Takeover[] = [];

  async function perform(): Promise<void> {
    model.script(workload.model);
    for (const node of nodes) {
      node.configure(workload.config(database?.url));
      fleet.start(node);
    }
    const isUp = (): boolean => nodes.every(hasStarted) && chats.every((chat) => chat.listening());
    if (!(await within(START_MS, stage, isUp))) throw new Error("The bot did not start.");
    const journals = database ? postgres(database.url) : sqlite(join(dir, "node1", "data"));
    store = journals;

    const traffic = workload.start();
    takeovers = await runChaos({ stage, fleet, workload, traffic, database, onRound }, options);
    await traffic.finish();
    let behind: string[] = [];
    async function isOver(): Promise<boolean> {
      const open = await Promise.all(conversations.map((it) => unfinished(it, journals)));
      behind = [...(isUp() ? [] : ["it is not listening"]), ...open.flatMap((it) => it ?? [])];
      return behind.length === 0;
    }
    if (!(await within(FINISH_MS, stage, isOver)))
      throw new Error(`The bot did not catch up: ${behind.join("; ")}.`);
    await Promise.all(nodes.map(fleet.drain));
  }

  try {
    await perform().catch((error: unknown) => {
      violations.push({ kind: "run", text: String(control.signal.reason ?? error) });
    });
    control.abort();
    tally(stage, "Left running", "CLI processes, now ended", await fleet.close());
    for (const text of new Set(model.refusals))
      violations.push({ kind: "run", text: `the model refused a request: ${text}` });
    if (store) for (const conversation of conversations) await workload.check(conversation, store);
    return { passed: violations.length === 0, report: describe(stage, takeovers) };
  } finally {
    await fleet.close();
    await store?.close();
    await Promise.all([...chats.map((chat) => chat.close()), model.close(), database?.close()]);
  }
}
