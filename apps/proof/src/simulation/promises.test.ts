// Plays seeds through the real loop and store, and runs every file in `checks/` on each outcome.
// SEED=N plays one seed, and prints its posts and journals if it fails. SCHEDULES=N plays the first
// N seeds. `vitest run --root apps/proof/src/simulation` runs from source, and so needs no build.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { CHATS, erasedMessages } from "./plots.js";
import { simulateRestore } from "./restore.js";
import { simulate } from "./simulate.js";
import { hasSupportChat } from "./support-chat.js";

const CHECKS = Object.values(import.meta.glob("./checks/*.ts", { eager: true, import: "checks" }));
const FULL_RUN = 2000;
const RESTORES = 100;

const clock = {
  async advance(ms) {
    let passed = false;
    setTimeout(() => {
      passed = true;
    }, ms);
    // The real setImmediate lets every promise settle between two fake timers.
    for (await new Promise(setImmediate); !passed; await new Promise(setImmediate)) {
      vi.advanceTimersToNextTimer();
    }
  },
  reset(now) {
    vi.clearAllTimers();
    vi.setSystemTime(now);
  },
};
const toFake = ["Date", "setTimeout", "clearTimeout", "setInterval", "clearInterval"];
beforeAll(async () => {
  vi.useFakeTimers({ toFake });
  // The first search loads a module, which takes real time. This seed searches, so that a replayed
  // seed goes as it did in a full run.
  await simulate(5, clock);
});
afterAll(() => void vi.useRealTimers());

// A search reads the real disk. If that took real time, the fake clock would run ahead of it by
// chance, and a seed could not be replayed.
beforeAll(() => {
  for (const name of ["realpath", "stat", "readdir"])
    vi.spyOn(fs.promises, name).mockImplementation(async (...args) => fs[`${name}Sync`](...args));
  syncBuiltinESMExports();
  return () => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  };
});

function chatOf({ erasure, platform, writtenJournals, modelInputs, deeds }, id) {
  const isHere = ({ chat }) => chat === id;
  const erased = erasedMessages(erasure);
  return {
    id,
    erased,
    messages: platform.said
      .filter(isHere)
      .map(({ message }) => message)
      .filter((it) => !erased.includes(it.id)),
    posts: platform.posts.filter(isHere),
    journal: writtenJournals.get(id),
    modelInputs: modelInputs.filter(isHere),
    deeds: deeds.filter(isHere),
  };
}

/** Runs the checks. If one fails, its error says how to replay the seed. */
function judge({ seed, crashAt, platform: { posts, attempts }, journals }, runChecks) {
  try {
    runChecks();
  } catch (error) {
    const layout = { depth: 4, maxArrayLength: null, breakLength: 200 };
    if (process.env.SEED) console.dir({ posts, attempts, journals }, layout);
    const where = crashAt ? `, ${crashAt.fault} write ${crashAt.write}` : "";
    error.message = `Seed ${seed}${where}. Replay: SEED=${seed} pnpm vitest run --root apps/proof/src/simulation\n${error.message}`;
    throw error;
  }
}

async function play(seed, crashAt) {
  const outcome = await simulate(seed, clock, crashAt);
  judge({ ...outcome, seed, crashAt }, () => {
    for (const check of CHECKS.flatMap(({ eachSeed = [] }) => eachSeed)) check(outcome);
    for (const id of CHATS) {
      const chat = chatOf(outcome, id);
      for (const check of CHECKS.flatMap(({ eachChat = [] }) => eachChat)) check(chat, outcome);
    }
  });
  return outcome;
}

// In a full run, two workers share the seeds: SEED_HALF gives each the even or the odd ones.
const isOurs = (seed) => process.env.SEED_HALF !== (seed % 2 === 0 ? "odd" : "even");
const seeds = (count) =>
  (process.env.SEED ? [Number(process.env.SEED)] : [...Array(count).keys()]).filter(isOurs);

test("the four promises hold over random schedules of model behaviour, faults and crashes", async () => {
  const count = Number(process.env.SCHEDULES ?? FULL_RUN);
  const reached = new Set();
  for (const seed of seeds(count)) {
    const { reports, journals } = await play(seed);
    for (const { event, detail } of reports)
      reached.add(`${event} ${detail?.reason ?? detail?.outcome ?? ""}`.trim());
    for (const { type } of [...journals.values()].flat()) reached.add(type);
  }
  if (process.env.SEED || count < FULL_RUN) return;
  const wanted = CHECKS.flatMap(({ mustReach = [] }) => mustReach);
  expect(wanted.filter((name) => !reached.has(name))).toEqual([]);
}, 1_200_000);

test("a bot that is started from a backup does nothing again, through faults and crashes", async () => {
  const count = Number(process.env.SCHEDULES ?? RESTORES);
  const reached = new Set();
  for (const seed of seeds(count)) {
    const restored = await simulateRestore(seed, clock);
    judge({ seed, platform: restored.outcome.platform, journals: restored.written }, () => {
      for (const check of CHECKS.flatMap(({ eachRestore = [] }) => eachRestore)) check(restored);
    });
    for (const { type, reason = "" } of [...restored.written.values()].flat())
      reached.add(`${type} ${reason}`.trim());
  }
  if (process.env.SEED || count < RESTORES) return;
  const wanted = [
    "restore-announced",
    "posts-abandoned",
    "turn-ended restored",
    "handled restored",
  ];
  expect(wanted.filter((name) => !reached.has(name))).toEqual([]);
}, 1_200_000);

test("a seed plays the same way each time, also one that searches a folder", async () => {
  const course = async (seed) =>
    [...(await simulate(seed, clock)).journals.values()]
      .flat()
      .map(({ type, at }) => `${type} ${at}`);
  for (const seed of seeds(15).filter(hasSupportChat))
    expect(await course(seed)).toEqual(await course(seed));
});

test("the promises hold with a crash before and after every journal write", async () => {
  for (const seed of seeds(7)) {
    const { writes } = await play(seed, { write: 0, fault: undefined });
    for (let write = 1; write <= writes; write++) {
      for (const fault of ["crash-before", "crash-after"]) {
        expect((await play(seed, { write, fault })).crashes).toBe(1);
      }
    }
  }
}, 1_200_000);
