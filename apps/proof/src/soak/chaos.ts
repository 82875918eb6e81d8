import { setTimeout as sleep } from "node:timers/promises";
import type { ScratchPostgres } from "@turnkeeper/testkit";
import { seeded } from "../random.js";
import { type Fleet, hasStarted } from "./fleet.js";
import type { BotNode } from "./node.js";
import type { Options } from "./options.js";
import { type Moment, type Stage, tally, within } from "./stage.js";
import type { Traffic } from "./traffic.js";

const KILLS = ["mid-turn", "mid-send", "start-up", "any moment"] as const;
type Blow = (typeof KILLS)[number] | "pause" | "SIGTERM" | "database";

/** A hold is lost after ten seconds without a heartbeat. */
const PAUSE_MS = 14_000;
/** The soak goes on after this long without progress. The counts then tell what is missing. */
const PATIENCE_MS = 40_000;

/** Seconds from the kill of a node in the middle of a turn. */
export interface Takeover {
  /** Until another node asks the model. */
  rerun: number;
  /** Until the chat has the answer. */
  answer: number;
}

interface Setting {
  stage: Stage;
  fleet: Fleet;
  traffic: Traffic;
  database: ScratchPostgres | undefined;
  onRound(done: number, of: number): void;
}

/** Deals the blows in a seeded order, and spreads the messages evenly among them. */
export async function runChaos(setting: Setting, options: Options): Promise<Takeover[]> {
  const { stage, fleet, traffic, database } = setting;
  const { nodes, signal } = stage;
  const random = seeded(stage.seed + 5);
  const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal });
  const takeovers: Takeover[] = [];
  let youngest = random.pick(nodes);
  let databaseRestarts = 0;

  function unsettle(): void {
    for (const conversation of stage.conversations) conversation.mayBeResending = true;
  }

  /** Strikes at one of the next such moments or, if none comes, at any node. */
  async function at(
    kind: Moment["kind"] | undefined,
    strike: (node: BotNode, moment?: Moment) => Promise<void>,
  ): Promise<{ node: BotNode; moment?: Moment }> {
    const [anyNode, delay] = [random.pick(nodes), random.below(2000)];
    let toPass = random.below(3);
    let struck: Promise<Moment> | undefined;
    stage.ambush = async (moment) => {
      // A killed bot's CLI can still ask the model.
      if (struck || moment.kind !== kind || !hasStarted(moment.node) || toPass-- > 0) return false;
      unsettle();
      struck = strike(moment.node, moment).then(() => moment);
      await struck.catch(() => {});
      return true;
    };
    if (kind) await within(PATIENCE_MS, stage, () => Boolean(struck) || traffic.isSettled(0));
    else await wait(delay);
    stage.ambush = undefined;
    if (struck) return struck.then((moment) => ({ node: moment.node, moment }));
    unsettle();
    await strike(anyNode);
    return { node: anyNode };
  }

  /** The node stays down meanwhile, so that the answer has to come from another. */
  async function timeTakeover({ conversation, node }: Moment): Promise<void> {
    const [begun, upTo] = [performance.now(), conversation.asked?.upTo ?? 0];
    const seconds = (): number => (performance.now() - begun) / 1000;
    const isAnswered = (): boolean => conversation.settledUpTo >= upTo;
    const isRerun = (): boolean => conversation.asked?.by !== node;
    if (isAnswered()) return;
    await within(PATIENCE_MS, stage, () => isRerun() || isAnswered());
    const rerun = seconds();
    await within(PATIENCE_MS, stage, isAnswered);
    takeovers.push({ rerun, answer: seconds() });
  }

  function restart(node: BotNode): void {
    fleet.start(node);
    youngest = node;
  }

  async function deal(blow: Blow): Promise<void> {
    if (blow === "database") {
      const crash = databaseRestarts++ % 2 === 0;
      // A node that has never reached the database takes its URL for wrong, and exits.
      await within(PATIENCE_MS, stage, () => nodes.every(hasStarted));
      await at("mid-turn", async () => database?.restart({ crash, downMs: 2000 }));
      tally(stage, "Database restarts", crash ? "crash" : "clean");
    } else if (blow === "SIGTERM") {
      await within(PATIENCE_MS, stage, () => nodes.every(hasStarted));
      let drained: Promise<void> | undefined;
      const { node, moment } = await at("mid-turn", async (node) => {
        drained = fleet.drain(node);
        await Promise.race([drained, wait(500)]);
      });
      await drained;
      tally(stage, "SIGTERM restarts", moment?.kind ?? "any moment");
      restart(node);
    } else if (blow === "pause") {
      // The request that the node waits for is held up too, and arrives after the takeover.
      const { moment } = await at(
        random.pick(["mid-turn", "mid-send"] as const),
        async ({ bot }) => {
          bot.signal("SIGSTOP");
          await wait(PAUSE_MS).finally(() => bot.signal("SIGCONT"));
        },
      );
      tally(stage, "Pauses", moment?.kind ?? "any moment");
    } else if (blow === "start-up") {
      await wait(random.below(fleet.startMs));
      tally(stage, "Kills", hasStarted(youngest) ? "any moment" : blow);
      unsettle();
      await fleet.kill(youngest);
      restart(youngest);
    } else {
      const { node, moment } = await at(blow === "any moment" ? undefined : blow, fleet.kill);
      tally(stage, "Kills", moment?.kind ?? (hasStarted(node) ? "any moment" : "start-up"));
      if (moment?.kind === "mid-turn" && nodes.length > 1) await timeTakeover(moment);
      restart(node);
    }
  }

  const some = (length: number, blow: (index: number) => Blow): Blow[] =>
    Array.from({ length }, (_, index) => blow(index));
  const blows = [
    ...some(options.kills, (index) => KILLS[index % KILLS.length] ?? "any moment"),
    ...some(options.pauses, () => "pause"),
    ...some(options.restarts, () => "SIGTERM"),
    ...some(options.databaseRestarts, () => "database"),
  ];
  const rounds = blows.length;
  if (rounds === 0) traffic.ask(options.messages);
  const askedBefore = (round: number): number => Math.ceil((options.messages * round) / rounds);
  for (let round = 0; round < rounds; round++) {
    const [blow = "any moment"] = blows.splice(random.below(blows.length), 1);
    // Blows that outran the answers would only show that attempts are capped.
    if (blow !== "start-up") await within(PATIENCE_MS, stage, () => traffic.isSettled(1));
    traffic.ask(askedBefore(round + 1) - askedBefore(round));
    await deal(blow);
    setting.onRound(round + 1, rounds);
  }
  return takeovers;
}
