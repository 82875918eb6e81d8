import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { findPostgres } from "@turnkeeper/testkit";
import { MAIN } from "../rig.js";
import { describeMachine, versionOf } from "./machine.js";
import { judge, type Report, toMarkdown } from "./report.js";
import { createScope } from "./scope.js";
import type { Bench, Section } from "./section.js";
import { burst } from "./sections/burst.js";
import { crowd } from "./sections/crowd.js";
import { deletion } from "./sections/deletion.js";
import { housekeeping } from "./sections/housekeeping.js";
import { importing } from "./sections/import.js";
import { knowledge } from "./sections/knowledge.js";
import { largeStore } from "./sections/large-store.js";
import { month } from "./sections/month.js";
import { oldLines } from "./sections/old-lines.js";
import { openClaw } from "./sections/openclaw.js";
import { postgres } from "./sections/postgres.js";
import { memory, start } from "./sections/process.js";
import { recall } from "./sections/recall.js";
import { context, firstRequest, toolOnly } from "./sections/requests.js";
import { sleepers } from "./sections/sleepers.js";
import { snapshots } from "./sections/snapshots.js";
import { THROUGHPUT_CHILD, throughput, throughputChild } from "./sections/throughput.js";
import { toolStep } from "./sections/tool-step.js";
import { transcript } from "./sections/transcript.js";
import { firstTurn, warm, warmSlack } from "./sections/turns.js";
import { wideTable } from "./sections/wide-table.js";

const GUARDS: Readonly<Record<string, Section>> = {
  warm,
  "warm-slack": warmSlack,
  "tool-step": toolStep,
  "first-turn": firstTurn,
  start,
  memory,
  "first-request": firstRequest,
  crowd,
  throughput,
};

const SECTIONS: Readonly<Record<string, Section>> = {
  ...GUARDS,
  context,
  "tool-only": toolOnly,
  "large-store": largeStore,
  "old-lines": oldLines,
  month,
  deletion,
  import: importing,
  "wide-table": wideTable,
  housekeeping,
  knowledge,
  sleepers,
  transcript,
  snapshots,
  burst,
  postgres,
};

/** The sections that use PostgreSQL where it is installed. The report then gives its version. */
const ON_POSTGRES = ["postgres", "recall", "deletion", "housekeeping", "sleepers"];

const USAGE = `Usage: pnpm bench [SECTION...] [options]

Measures the built command beside its floors, between stand-ins on loopback.
With no section named, it runs all of them:
  ${Object.keys(SECTIONS).join(", ")}

  --guards              run only ${Object.keys(GUARDS).join(", ")}
  --json                print JSON instead of Markdown
  --quick               use small counts, to see that it works
  --command FILE        the built command (default: apps/cli/dist/main.js)
  --locomo FILE         add the section "recall", on conversations in LoCoMo's JSON format
  --openclaw DIR        add the section "openclaw", for the OpenClaw installed in DIR
  --openclaw-node FILE  the Node that runs OpenClaw (default: this one)

Scratch files go under TMPDIR. The exit code is 1 if a section fails or, without --quick, a guard is missed.`;

const SECTION_LIMIT_MS = 10 * 60_000;

const interrupted = new AbortController();
const messageOf = (error: unknown): string => (error instanceof Error ? error.message : `${error}`);

/** Runs `work` for a limited time, and then ends all that it started. */
async function runInScope<T>(
  settings: Omit<Bench, "scope">,
  work: (bench: Bench) => Promise<T>,
): Promise<T> {
  const scope = createScope();
  let timer: NodeJS.Timeout | undefined;
  const timeoutOrSignal = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error("it took over ten minutes")), SECTION_LIMIT_MS);
    interrupted.signal.onabort = () => reject(new Error("it was interrupted"));
  });
  try {
    return await Promise.race([work({ ...settings, scope }), timeoutOrSignal]);
  } finally {
    clearTimeout(timer);
    await scope.close();
  }
}

function requirePath(path: string, remedy: string): string {
  if (!existsSync(path)) throw new Error(`${resolve(path)} does not exist. ${remedy}`);
  return resolve(path);
}

async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      guards: { type: "boolean" },
      json: { type: "boolean" },
      quick: { type: "boolean", default: false },
      command: { type: "string", default: MAIN },
      locomo: { type: "string" },
      openclaw: { type: "string" },
      "openclaw-node": { type: "string", default: process.execPath },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const { quick } = values;
  const settings = {
    main: requirePath(values.command, "Run `pnpm build`, or give --command."),
    size: (full: number, small: number): number => (quick ? small : full),
  };
  const peer = values.openclaw !== undefined && {
    install: requirePath(values.openclaw, "Give the folder in which OpenClaw is installed."),
    node: requirePath(values["openclaw-node"], "Give the path of a Node binary."),
  };
  const sections = new Map(Object.entries(SECTIONS));
  const chosen = [...(values.guards ? Object.keys(GUARDS) : []), ...positionals];
  const names = new Set(chosen.length > 0 ? chosen : sections.keys());
  if (peer) {
    sections.set("openclaw", (bench) => openClaw(bench, peer));
    names.add("openclaw");
  }
  if (values.locomo !== undefined) {
    const file = requirePath(values.locomo, "Give the path of LoCoMo's JSON file.");
    sections.set("recall", (bench) => recall(bench, file));
    names.add("recall");
  }
  const unknown = [...names].find((name) => !sections.has(name));
  if (unknown === "openclaw") throw new Error('The section "openclaw" needs --openclaw DIR.');
  if (unknown === "recall") throw new Error('The section "recall" needs --locomo FILE.');
  if (unknown !== undefined) throw new Error(`There is no section "${unknown}".\n\n${USAGE}`);

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => interrupted.abort());
  const machine = await runInScope(settings, describeMachine);
  const command = ["pnpm bench", ...args].join(" ");
  const report: Report = { command, quick, seconds: 0, machine, results: [], missing: [] };
  const server = findPostgres();
  if (server && ON_POSTGRES.some((name) => names.has(name)))
    machine.versions.PostgreSQL = await versionOf([join(server, "postgres")]);
  if (peer) machine.versions["OpenClaw's Node"] = await versionOf([peer.node]);

  for (const [section, measure] of sections) {
    if (!names.has(section) || interrupted.signal.aborted) continue;
    if (section === "postgres" && !server) {
      report.missing.push({ section, outcome: "skipped", reason: "no PostgreSQL was found" });
      continue;
    }
    const begun = performance.now();
    try {
      const rows = await runInScope(settings, measure);
      report.results.push(...rows.map((row) => judge(section, row)));
    } catch (error) {
      report.missing.push({ section, outcome: "failed", reason: messageOf(error) });
    }
    console.error(`${section}: ${Math.round((performance.now() - begun) / 1000)} s`);
  }
  report.seconds = process.uptime();
  console.log(values.json ? JSON.stringify(report, null, 2) : toMarkdown(report));
  const failed = report.missing.some(({ outcome }) => outcome === "failed");
  const missedGuard = !quick && report.results.some(({ met }) => met === false);
  return failed || missedGuard || interrupted.signal.aborted ? 1 : 0;
}

const args = process.argv.slice(2);
if (args[0] === THROUGHPUT_CHILD) await throughputChild(args[1] ?? "", Number(args[2]));
else {
  process.exitCode = await main(args).catch((error: unknown) => {
    console.error(`bench: ${messageOf(error)}`);
    return 1;
  });
}
