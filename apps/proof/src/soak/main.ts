import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND } from "./node.js";
import { parseOptions, USAGE } from "./options.js";
import { soak } from "./soak.js";

async function main(): Promise<boolean> {
  const options = parseOptions(process.argv.slice(2));
  if (!options) {
    console.log(USAGE);
    return true;
  }
  if (!existsSync(COMMAND)) throw new Error(`${COMMAND} is missing. Run \`pnpm build\` first.`);
  const { seed, nodes, minutes } = options;
  const control = new AbortController();
  const giveUp = (why: string): void => control.abort(new Error(why));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => giveUp(`Cut short by ${signal}.`));
  setTimeout(giveUp, minutes * 60_000, `Not done in ${minutes} min. Raise --minutes.`).unref();

  const dir = realpathSync(mkdtempSync(join(tmpdir(), "turnkeeper-soak-")));
  const seconds = (): string => `${Math.round(process.uptime())} s`;
  const store = nodes > 1 ? `${nodes} nodes on PostgreSQL` : "one node on SQLite";
  console.log(`Seed ${seed}, ${store}, Node ${process.version}, ${availableParallelism()} cores`);
  let keep = options.keep;
  try {
    const { passed, report } = await soak(options, dir, control, (done, of) => {
      if (done % 10 === 0) console.error(`${done} of ${of} disruptions after ${seconds()}`);
    });
    console.log(`${report}\n${passed ? "Passed" : "FAILED"} in ${seconds()}.`);
    keep ||= !passed;
    return passed;
  } finally {
    if (keep) console.log(`Logs, journals and posts are in ${dir}`);
    else rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error(`soak: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
