// The agents that speak the Agent Client Protocol. Their package is loaded only by a bot that has
// one, or that erases what one has left.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { runCheck } from "@turnkeeper/channel-kit";
import type { Runner } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";
import * as z from "zod";
import type { RunnerRow } from "./table.js";

const COMMAND_REMEDY = 'Give the program and then its arguments, such as ["opencode", "acp"].';

const agentSchema = z.strictObject({
  command: z
    .array(z.string(), { error: COMMAND_REMEDY })
    .refine(([program]) => program, { error: COMMAND_REMEDY }),
  env: z.record(z.string(), z.string()).default({}),
  files: z.record(z.string(), z.union([z.string(), z.record(z.string(), z.unknown())])).optional(),
  maxProcesses: z.int().positive().optional(),
  idleSeconds: z.number().positive().optional(),
  stallSeconds: z.number().positive().optional(),
});

const schema = z
  .record(z.string(), agentSchema)
  .superRefine((agents, context) => {
    const message = "Name the agent with letters, digits and dashes, and not claude or claude-cli.";
    for (const name of Object.keys(agents))
      if (!/^(?!claude(-cli)?$)[a-z\d][\w.-]*$/i.test(name))
        context.addIssue({ code: "custom", path: [name], message });
  })
  .default({});

const load = (): Promise<typeof import("@turnkeeper/acp")> => import("@turnkeeper/acp");

/** An agent runs in a folder of its own, so a path that was written for the config's is made absolute. */
const isPath = (word: string, index: number): boolean =>
  index === 0 ? word.includes("/") : /^(\.\.?|~)\//.test(word);

export const agents: RunnerRow<typeof schema> = {
  schema,
  loginRemedy: "Check the agent's key, in its env under agents.",
  resolvePaths: (section, resolve) =>
    Object.fromEntries(
      Object.entries(section).map(([name, agent]) => {
        const command = agent.command.map((it, index) => (isPath(it, index) ? resolve(it) : it));
        return [name, { ...agent, command }];
      }),
    ),
  agentNames: (section) => Object.keys(section),
  profileNames: () => [],
  secrets: (section) =>
    Object.values(section)
      .flatMap(({ env }) => Object.entries(env))
      .filter(([name]) => /KEY|TOKEN|SECRET/i.test(name))
      .map(([, value]) => value),

  create: async (section, { dataDir }, name): Promise<Runner> =>
    (await load()).acp({ ...agentSchema.parse(section[name]), name, dir: dataDir }),

  formerAgents: (section, { dataDir }) => ({
    async forget(...what): Promise<void> {
      if (!existsSync(join(dataDir, "agents"))) return;
      await (await load()).formerAgents(dataDir, Object.keys(section)).forget(...what);
    },
  }),

  notesPaths: async (dataDir) =>
    existsSync(join(dataDir, "agents")) ? (await load()).notesPaths(dataDir) : [],

  async check(section, { dataDir }, name) {
    const options = { ...agentSchema.parse(section[name]), name, dir: dataDir };
    return [await runCheck(`agent ${name}`, (await load()).checkAgent(options), describeError)];
  },
};
