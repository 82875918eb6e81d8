import { parseArgs } from "node:util";
import { z } from "zod";

export const USAGE = `Usage: soak [options]

  --messages N           questions to ask, besides some /new (default 1000)
  --commands N           instead, shell commands to run, none twice without a yes
  --kills N              kill -9s (default 100)
  --nodes N              with 2 or more, on a scratch PostgreSQL (default 1)
  --restarts N           SIGTERM restarts (default 10 on several nodes, else 0)
  --pauses N             SIGSTOPs that outlast a hold (default 6 on several nodes)
  --database-restarts N  every other one a crash (default 2 on several nodes)
  --seed N               decides the messages, faults and model; timing varies (default 1)
  --minutes N            give up after this long (default 45)
  --keep                 keep the scratch folder and its logs, as a failed run does

With --commands, only kills come by default.
TURNKEEPER_MAIN names a build of the command other than apps/cli/dist/main.js.`;

const whole = (least: number, most: number): z.ZodType<number, string> => {
  const error = `Give a whole number from ${least} to ${most}.`;
  const range = z.number().min(least, error).max(most, error);
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(range);
};

const numbers = {
  messages: whole(1, 100_000).default(1000),
  commands: whole(1, 100_000).optional(),
  kills: whole(0, 10_000).default(100),
  nodes: whole(1, 8).default(1),
  restarts: whole(0, 1000).optional(),
  pauses: whole(0, 1000).optional(),
  "database-restarts": whole(0, 1000).optional(),
  seed: whole(0, 1_000_000_000).default(1),
  minutes: whole(1, 1440).default(45),
};

export interface Options {
  messages: number;
  commands?: number | undefined;
  kills: number;
  nodes: number;
  restarts: number;
  pauses: number;
  databaseRestarts: number;
  seed: number;
  minutes: number;
  keep: boolean;
}

/** Returns `undefined` for `--help`. */
export function parseOptions(args: string[]): Options | undefined {
  const strings = Object.keys(numbers).map((name) => [name, { type: "string" }] as const);
  const { values } = parseArgs({
    // pnpm passes the `--` on.
    args: args.filter((arg) => arg !== "--"),
    options: {
      ...Object.fromEntries(strings),
      keep: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return undefined;
  const { data, error } = z.object(numbers).safeParse(values);
  if (error)
    throw new Error(error.issues.map((it) => `--${String(it.path[0])}: ${it.message}`).join("\n"));
  const { "database-restarts": databaseRestarts, restarts, pauses, ...rest } = data;
  const isCluster = rest.nodes > 1;
  if (!isCluster && (pauses || databaseRestarts))
    throw new Error("--pauses and --database-restarts need --nodes 2 or more.");
  if (rest.commands && "messages" in values)
    throw new Error("Give --messages or --commands, not both.");
  const disruptsMore = isCluster && !rest.commands;
  return {
    ...rest,
    restarts: restarts ?? (disruptsMore ? 10 : 0),
    pauses: pauses ?? (disruptsMore ? 6 : 0),
    databaseRestarts: databaseRestarts ?? (disruptsMore ? 2 : 0),
    keep: values.keep ?? false,
  };
}
