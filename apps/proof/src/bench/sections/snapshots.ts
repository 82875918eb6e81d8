import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { claudeCli } from "@turnkeeper/claude-cli";
import { interleave, median, timed } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

const FILES_A_FOLDER = 20;
/** Git reads a file again for as long as its time is within a second of the index's. */
const SETTLE_MS = 1100;

export async function snapshots({ scope, size }: Bench): Promise<Row[]> {
  const files = size(20_000, 1000);
  const [workspace, dir] = [await scope.folder(), await scope.folder()];
  const env = { PATH: process.env.PATH ?? "", HOME: dir };
  const git = (...args: string[]): Promise<unknown> =>
    promisify(execFile)("git", args, { cwd: workspace, env });
  for (let file = 0; file < files; file++) {
    const folder = join(
      workspace,
      `part${Math.floor(file / 500)}`,
      `${Math.floor(file / FILES_A_FOLDER)}`,
    );
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${file}.js`), `export const value = ${file};\n`.repeat(40));
  }
  writeFileSync(join(workspace, ".gitignore"), "node_modules\n");
  await sleep(SETTLE_MS);
  await git("init", "-q");
  await git("add", "-A");
  await git(
    "-c",
    "gc.auto=0",
    "-c",
    "user.name=A",
    "-c",
    "user.email=a@example.com",
    "commit",
    "-qm",
    "One",
  );

  const { workspaces } = claudeCli({ dir, env, profiles: { shop: { workspace } } });
  const where = { conversation: "a", profile: "shop" };
  const { signal } = new AbortController();
  let turns = 0;
  async function turn(): Promise<void> {
    await workspaces?.begin(where, ++turns, signal);
    writeFileSync(join(workspace, "part0/0/0.js"), `export const turn = ${turns};\n`);
    if (!(await workspaces?.end(where, turns, signal))) throw new Error("The change was not seen.");
  }
  const first = await timed(turn);
  const samples = await interleave(
    { turn: () => timed(turn), status: () => timed(() => git("status")) },
    { warmUp: 1, rounds: 9, restMs: size(SETTLE_MS, 30) },
  );
  return [
    {
      figure: `Snapshots of a turn that changes one of ${count(files)} files`,
      unit: "ms",
      value: median(samples.turn),
      floor: { name: "`git status`", value: median(samples.status) },
      guard: { of: "ratio", is: "≤", limit: 3 },
      note: "Both snapshots, before and after the turn, through the runner's `workspaces`.",
    },
    {
      figure: "The same in a conversation's first turn that acts",
      unit: "ms",
      value: first,
      note: "It copies each file once.",
    },
  ];
}
