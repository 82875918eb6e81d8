import { setTimeout as sleep } from "node:timers/promises";
import type { ScratchPostgres } from "@turnkeeper/testkit";
import { seeded } from "../random.js";
import { type Fleet, hasStarted } from "./fleet.js";
import type { BotNode } from "./node.js";
import type { Options } from "./options.js";
import { type Moment, type Stage, tally, within } from "./stage.js";
import type { Traffic } from "./traffic.js";
import type { KillMoment, Workload } from "./workload.js";

type Disruption = KillMoment | "pause" | "SIGTERM" | "database";

/** Longer than the ten seconds without a heartbeat after which a node loses its conversations. */
const PAUSE_MS = 14_000;
/** The soak stops waiting after this long without progress. The report then shows what is missing. */
const TIMEOUT_MS = 40_000;

/** Seconds from the kill of a node in the middle of a turn. */
export interface Takeover {
  /** Until another node asks the model. */
  rerun: number;
  /** Until the chat has the answer. */
  answer: number;
}

interface Context {
  stage: Stage;
  fleet: Fleet;
  workload: Workload;
  traffic: Traffic;
  database: ScratchPostgres | undefined;
  onRound(done: number, of: number): void;
}

/** Injects kills, pauses and restarts in a seeded order, with the work spread evenly among them. */
export async function runChaos(context: Context, options: Options): Promise<Takeover[]> {
  const { stage, fleet, workload, traffic, database } = context;
  const { nodes, signal } = stage;
  const [random, victims] = [seeded(stage.seed + 5), seeded(stage.seed + 8)];
  const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal });
  const takeovers: Takeover[] = [];
  let lastStarted = random.pick(nodes);
  let databaseRestarts = 0;

  function expectResends(): void {
    for (const conversation of stage.conversations) conversation.mayBeResending = true;
  }

  /** Disrupts a node at one of the next moments of this kind or, if none comes, any node. */
  async function disruptAt(
    kind: Moment["kind"] | undefined,
    disrupt: (node: BotNode, moment?: Moment) => Promise<void>,
  ): Promise<{ node: BotNode; moment?: Moment }> {
    const [anyNode, delay] = [random.pick(nodes), random.below(2000)];
    let toSkip = random.below(3);
    let disrupted: Promise<Moment> | undefined;
    stage.awaitedMoment = kind;
    stage.onMoment = async (moment) => {
      // A killed bot's CLI can still ask the model.
      if (disrupted || moment.kind !== kind || !hasStarted(moment.node) || toSkip-- > 0)
        return false;
      expectResends();
      disrupted = disrupt(moment.node, moment).then(() => moment);
      await disrupted.catch(() => {});
      return true;
    };
    if (kind) await within(TIMEOUT_MS, stage, () => Boolean(disrupted) || traffic.isSettled(0));
    else await wait(delay);
    stage.awaitedMoment = stage.onMoment = undefined;
    if (disrupted) return disrupted.then((moment) => ({ node: moment.node, moment }));
    expectResends();
    await disrupt(anyNode);
    return { node: anyNode };
  }

  /** The killed node stays down while this runs, so the answer has to come from another node. */
  async function timeTakeover({ conversation, node }: Moment): Promise<void> {
    const [begun, upTo] = [performance.now(), conversation.asked?.upTo ?? 0];
    const seconds = (): number => (performance.now() - begun) / 1000;
    const isAnswered = (): boolean => conversation.settledUpTo >= upTo;
    const isRerun = (): boolean => conversation.asked?.by !== node;
    if (isAnswered()) return;
    await within(TIMEOUT_MS, stage, () => isRerun() || isAnswered());
    const rerun = seconds();
    await within(TIMEOUT_MS, stage, isAnswered);
    takeovers.push({ rerun, answer: seconds() });
  }

  function restart(node: BotNode): void {
    fleet.start(node);
    lastStarted = node;
  }

  async function kill(kind: Moment["kind"] | undefined): Promise<void> {
    let victim = victims.pick(workload.victims);
    const { node, moment } = await disruptAt(kind, async (node, moment) => {
      if (victim === "the CLI" && moment?.sessionId && node.killClis(moment.sessionId) > 0) return;
      // The CLIs go first, or the bot's death would make them end their commands in good order.
      if (victim !== "the bot and its CLIs" || node.killClis() === 0) victim = "the bot";
      await fleet.kill(node);
    });
    tally(stage, "Kills", moment?.kind ?? (hasStarted(node) ? "any moment" : "start-up"));
    if (workload.victims.length > 1) tally(stage, "Kills, by victim", victim);
    if (moment?.kind === "mid-turn" && workload.timesTakeovers) await timeTakeover(moment);
    if (victim !== "the CLI") restart(node);
  }

  async function inject(disruption: Disruption): Promise<void> {
    if (disruption === "database") {
      const crash = databaseRestarts++ % 2 === 0;
      // A node that has never reached the database assumes that the URL is wrong, and exits.
      await within(TIMEOUT_MS, stage, () => nodes.every(hasStarted));
      await disruptAt("mid-turn", async () => database?.restart({ crash, downMs: 2000 }));
      tally(stage, "Database restarts", crash ? "crash" : "clean");
    } else if (disruption === "SIGTERM") {
      await within(TIMEOUT_MS, stage, () => nodes.every(hasStarted));
      let drained: Promise<void> | undefined;
      const { node, moment } = await disruptAt("mid-turn", async (node) => {
        drained = fleet.drain(node);
        await Promise.race([drained, wait(500)]);
      });
      await drained;
      tally(stage, "SIGTERM restarts", moment?.kind ?? "any moment");
      restart(node);
    } else if (disruption === "pause") {
      // The request that the node waits for is held up too, and arrives after the takeover.
      const { moment } = await disruptAt(random.pick(workload.pauseMoments), async ({ bot }) => {
        bot.signal("SIGSTOP");
        await wait(PAUSE_MS).finally(() => bot.signal("SIGCONT"));
      });
      tally(stage, "Pauses", moment?.kind ?? "any moment");
    } else if (disruption === "start-up") {
      await wait(random.below(fleet.startMs));
      tally(stage, "Kills", hasStarted(lastStarted) ? "any moment" : disruption);
      expectResends();
      await fleet.kill(lastStarted);
      restart(lastStarted);
    } else await kill(disruption === "any moment" ? undefined : disruption);
  }

  const repeat = (length: number, disruption: (index: number) => Disruption): Disruption[] =>
    Array.from({ length }, (_, index) => disruption(index));
  const { size, killMoments } = workload;
  const disruptions = [
    ...repeat(options.kills, (index) => killMoments[index % killMoments.length] ?? "any moment"),
    ...repeat(options.pauses, () => "pause"),
    ...repeat(options.restarts, () => "SIGTERM"),
    ...repeat(options.databaseRestarts, () => "database"),
  ];
  const rounds = disruptions.length;
  if (rounds === 0) traffic.ask(size);
  const askedBefore = (round: number): number => Math.ceil((size * round) / rounds);
  for (let round = 0; round < rounds; round++) {
    const [disruption = "any moment"] = disruptions.splice(random.below(disruptions.length), 1);
    // Disruptions that came faster than the answers would only show that attempts are capped.
    if (disruption !== "start-up") await within(TIMEOUT_MS, stage, () => traffic.isSettled(1));
    traffic.ask(askedBefore(round + 1) - askedBefore(round));
    await inject(disruption);
    context.onRound(round + 1, rounds);
  }
  return takeovers;
}
