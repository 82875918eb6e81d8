import { parseArgs } from "node:util";
import { z } from "zod";
import { ownModelFrom } from "./stack/model.js";
import { createStack, type Stack } from "./stack/stack.js";
import { runTour } from "./tour/tour.js";
import { servePage } from "./web/server.js";

const USAGE = `Usage: pnpm demo [options]

  --web            Serve a page on 127.0.0.1 instead of running in the terminal
  --port N         The page's port (default: a free one)
  --own-model      With --web: use your ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN
  --settings JSON  Add keys to the bot's turnkeeper.json, such as '{"memory":{"messages":1}}'`;

function parseSettings(text: string): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  } catch {
    throw new Error(`--settings takes a JSON object, such as '{"memory":{"messages":1}}'.`);
  }
}

/** Resolves at the first signal. Later ones are ignored, so that the clean-up can finish. */
function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}

async function inTerminal(stack: Stack, stop: Promise<void>): Promise<number> {
  const tour = stack.bot.start().then(() => runTour(stack));
  const held = await Promise.race([tour, stop]);
  if (held === undefined) return 130;
  return held ? 0 : 1;
}

async function inBrowser(stack: Stack, stop: Promise<void>, port: number): Promise<number> {
  const started = await Promise.race([stack.bot.start().then(() => true), stop]);
  if (!started) return 0;
  const page = await servePage(stack, port);
  const model = stack.model.scripted ? "The model is a script." : "Turns use your own account.";
  console.log(`Open ${page.url}\n${model} Ctrl-C ends the demo and deletes all that it stored.`);
  await stop;
  page.close();
  return 0;
}

async function main(): Promise<number> {
  const { values } = parseArgs({
    options: {
      web: { type: "boolean" },
      port: { type: "string" },
      "own-model": { type: "boolean" },
      settings: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  for (const flag of ["own-model", "port"] as const) {
    if (values[flag] && !values.web) throw new Error(`--${flag} is for the page. Add --web.`);
  }
  const port = z.coerce.number().int().min(0).max(65535).default(0).safeParse(values.port).data;
  if (port === undefined) throw new Error("--port takes a number from 0 to 65535.");
  const settings = parseSettings(values.settings ?? "{}");
  const ownModel = values["own-model"] ? ownModelFrom(process.env) : undefined;

  const stop = interrupted();
  const stack = await createStack({ settings, ownModel });
  try {
    return await (values.web ? inBrowser(stack, stop, port) : inTerminal(stack, stop));
  } finally {
    await stack.close();
  }
}

// A closed pipe, as in `pnpm demo | head`, must not skip the clean-up.
process.stdout.on("error", () => {});
try {
  process.exitCode = await main();
} catch (error) {
  console.error(`demo: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
