// Which snapshots belong to which turn: one small file for each turn, in the store's `turns` folder.

import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { namesIn, PRIVATE_FOLDER, RECURSIVELY, replaceFile } from "@turnkeeper/runner-kit";
import * as z from "zod";
import type { Git } from "./git.js";
import { snapshotSchema } from "./snapshots.js";

const recordSchema = z.object({
  turn: z.number(),
  /** When the latest of its snapshots was taken. */
  at: z.number(),
  since: z.number(),
  top: z.string(),
  before: snapshotSchema,
  after: snapshotSchema.optional(),
  hasChanges: z.boolean().optional(),
});
export type TurnRecord = z.infer<typeof recordSchema>;

/** Pruning reads the whole store, so it waits for `MOST_TURNS`, and then leaves `KEPT_TURNS`. */
const KEPT_TURNS = 10;
const MOST_TURNS = 30;

const fileOf = (dir: string, turn: number): string => join(dir, "turns", `${turn}.json`);

const turnsIn = (dir: string): number[] =>
  namesIn(join(dir, "turns"))
    .filter((name) => name.endsWith(".json"))
    .map((name) => Number.parseInt(name, 10));

export async function readTurn(dir: string, turn: number): Promise<TurnRecord | undefined> {
  const file = fileOf(dir, turn);
  return existsSync(file)
    ? recordSchema.parse(JSON.parse(await readFile(file, "utf8")))
    : undefined;
}

export async function saveTurn(dir: string, record: TurnRecord): Promise<void> {
  await mkdir(join(dir, "turns"), PRIVATE_FOLDER);
  replaceFile(fileOf(dir, record.turn), JSON.stringify(record));
}

/** Keeps the turns that `choose` picks from the list, oldest first, and only the contents that they need. */
export async function keepTurns(
  git: Git,
  dir: string,
  choose: (records: TurnRecord[]) => TurnRecord[],
): Promise<void> {
  const found = await Promise.all(turnsIn(dir).map((turn) => readTurn(dir, turn)));
  const records = found.filter((it) => it !== undefined).sort((a, b) => a.at - b.at);
  const kept = choose(records);
  if (kept.length === 0) return rm(dir, RECURSIVELY);
  if (kept.length === records.length) return;
  const commits = kept.flatMap(({ before, after = before }) => [before.commit, after.commit]);
  // The records go last, so that an erasure which was cut short is done again.
  await git(["prune", "--expire=now", ...commits], { env: { GIT_DIR: dir } });
  for (const record of records)
    if (!kept.includes(record)) await rm(fileOf(dir, record.turn), RECURSIVELY);
}

export async function pruneTurns(git: Git, dir: string): Promise<void> {
  if (turnsIn(dir).length < MOST_TURNS) return;
  await keepTurns(git, dir, (records) =>
    records.filter((it) => it.hasChanges || it === records.at(-1)).slice(-KEPT_TURNS),
  );
}
