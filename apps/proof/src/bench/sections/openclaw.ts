import { setTimeout as sleep } from "node:timers/promises";
import { type OpenClawGateway, setUpOpenClaw } from "@turnkeeper/testkit";
import { createBareCli } from "../bare-cli.js";
import { nodeMemory, nodeStart } from "../idle-node.js";
import { rssOf, treeMemory } from "../memory.js";
import { interleave, median, times } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";
import { instantModel, startTimedTelegram } from "../stand-ins.js";
import { bodyKb, contextBytes, requestSpy } from "./requests.js";

export interface Peer {
  install: string;
  node: string;
}

/** This pause keeps turns clear of OpenClaw's throttler, and of its work after a reply. */
const REST_MS = 1100;
const WARM_UP = 3;
/** OpenClaw goes on loading after its first poll. */
const SETTLE_MS = 10_000;

/** OpenClaw runs alone, with floors of its own, so that its load affects none of Turnkeeper's figures. */
export async function openClaw(bench: Bench, peer: Peer): Promise<Row[]> {
  const { scope, size } = bench;
  const spy = requestSpy();
  const model = await instantModel(bench, spy.script);
  const bare = await createBareCli(bench, model);
  const telegram = await startTimedTelegram(bench);
  const direct = telegram.direct();
  const groups = times(size(5, 2), telegram.chat.group);
  const people = [telegram.ada, { id: direct.chat, name: "Bob" }];
  const dir = await scope.folder();
  const openclaw = await scope.open(() =>
    setUpOpenClaw({ ...peer, dir, model, telegram: telegram.chat, people, groups }),
  );

  async function launch(): Promise<{ gateway: OpenClawGateway; ms: number }> {
    const polled = telegram.nextPoll();
    const begun = performance.now();
    const gateway = await scope.own(openclaw.start, (started) => started.stop());
    gateway.crashed.catch(telegram.fail);
    return { gateway, ms: (await polled) - begun };
  }

  // The first start also creates its state and fills its compile cache.
  await (await launch()).gateway.stop();
  const node = await interleave({ node: () => nodeStart(peer.node) }, { warmUp: 1, rounds: 5 });
  const { gateway, ms: startMs } = await launch();
  await sleep(SETTLE_MS);

  const session = await bare.open();
  const seen: Awaited<ReturnType<typeof spy.during>>[] = [];
  async function warmTurn(): Promise<number> {
    let took = 0;
    seen.push(
      await spy.during(async () => {
        took = await telegram.ask(direct);
      }),
    );
    return took;
  }
  const warm = await interleave(
    { peer: warmTurn, bare: session.ask },
    { warmUp: WARM_UP, rounds: size(17, 2), restMs: REST_MS },
  );

  const firsts = { peer: [] as number[], bare: [] as number[], kb: [] as number[] };
  for (const group of groups) {
    await sleep(REST_MS);
    firsts.bare.push(await bare.coldTurn());
    const { request } = await spy.during(async () => firsts.peer.push(await telegram.ask(group)));
    firsts.kb.push(bodyKb(request));
  }

  const [second, last] = [seen[1], seen.at(-1)];
  if (!second || !last) throw new Error("OpenClaw took too few turns.");
  const bareWarm = { name: "bare warm turn", value: median(warm.bare) };
  const tree = await treeMemory(gateway.pid);
  const rows: Row[] = [
    {
      figure: "update in to reply out, warm",
      unit: "ms",
      value: median(warm.peer),
      floor: bareWarm,
      note: `${warm.peer.length} turns in a direct chat, after ${WARM_UP} to warm up, with ${count(REST_MS)} ms of rest before each sample. It keeps its own prompt and tools, while the floor has Turnkeeper's. Its calls to Telegram pass one more loopback relay, which strips their HTML.`,
    },
    {
      figure: "update in to model asked, warm",
      unit: "ms",
      value: median(seen.slice(WARM_UP).map(({ afterMs }) => afterMs)),
    },
    {
      figure: "first turn of a new conversation",
      unit: "ms",
      value: median(firsts.peer),
      floor: { name: "bare cold turn", value: median(firsts.bare) },
      note: `${groups.length} new groups.`,
    },
    {
      figure: "start to first poll",
      unit: "ms",
      value: startMs,
      floor: { name: "its `node -e 0`", value: median(node.node) },
      note: "One sample: its second start.",
    },
    {
      figure: "memory of its own process",
      unit: "MB",
      value: await rssOf(gateway.pid),
      floor: { name: "its idle Node", value: await nodeMemory(bench, peer.node) },
      note: `RSS after ${seen.length + groups.length} turns. It had ${tree.processes - 1} more processes, which are not counted.`,
    },
    { figure: "first request to the model", unit: "KB", value: median(firsts.kb) },
    {
      figure: `turn context at turn ${seen.length}`,
      unit: "bytes",
      value: contextBytes(last.request),
      floor: { name: "turn 2", value: contextBytes(second.request) },
    },
  ];
  return rows.map((row) => ({ ...row, figure: `OpenClaw ${openclaw.version}: ${row.figure}` }));
}
