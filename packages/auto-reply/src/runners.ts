// A bot has one runner for the chats that name no agent, and one for each name in `agents`.

import type { Channel, Runner } from "@turnkeeper/core";
import type { BotPolicy } from "@turnkeeper/core/internal";
import { allThenThrow, DEADLINES, supervise } from "./supervision/supervise.js";

type StartOptions = Parameters<Runner["start"]>[0];

export interface Runners {
  readonly all: readonly Runner[];
  /** The runner of the chats that name no agent. */
  readonly usual: Runner;
  /** Erases in every runner and former agent, because a chat may have had any of them. */
  forget: Runner["forget"];
  /** The runner of a chat with this `agent`. It throws if there is no such agent. */
  of(agent: string | undefined): Runner;
  /** The name under which a runner's sessions and rules are journalled. */
  nameOf(runner: Runner): string;
  /** Starts a runner once. A start that failed is tried again at the next call. */
  start(runner: Runner, options: StartOptions): Promise<void>;
  /** The runners that have started or are starting, each with the promise of that start. */
  readonly started: ReadonlyMap<Runner, Promise<void>>;
  /** Throws, with the remedy, if these settings cannot be kept with the agents that the chats name. */
  check(policy: BotPolicy, channels: readonly Channel[]): void;
  /** Throws, with the remedy, if a spending cap is set and the runner's cost cannot be known. */
  checkCap(runner: Runner, policy: BotPolicy): void;
}

export function createRunners(given: {
  runner?: Runner | undefined;
  agents: Readonly<Record<string, Runner>>;
  formerAgents: readonly Pick<Runner, "forget">[];
}): Runners {
  const agents = new Map(Object.entries(given.agents));
  const names = new Map([...agents].map(([name, runner]) => [runner, name]));
  if (given.runner) names.set(given.runner, given.runner.provider);
  const all = [...names.keys()];
  const usual = given.runner ?? all[0];
  if (!usual) throw new Error("createAutoReply needs a runner, such as claudeCli(), or agents.");
  const started = new Map<Runner, Promise<void>>();

  function of(agent: string | undefined): Runner {
    const runner = agent === undefined ? usual : agents.get(agent);
    if (runner) return runner;
    throw new Error(`There is no agent "${agent}". Add it to agents, or correct the name.`);
  }

  function checkCap(runner: Runner, { limits }: BotPolicy): void {
    const cap = (["usdPerDay", "usdPerSenderPerDay"] as const).find(
      (name) => limits[name] !== undefined,
    );
    if (!cap || !runner.costUnknown) return;
    throw new Error(
      `limits.${cap} cannot be kept, because the cost of the agent "${names.get(runner)}" cannot be known. Choose another agent, or remove the cap and set one with the model's provider.`,
    );
  }

  return {
    all,
    usual,
    forget: (...what) =>
      allThenThrow(
        [...all, ...given.formerAgents].map((runner) =>
          supervise("The runner's forget", DEADLINES.close, () => runner.forget(...what)),
        ),
      ),
    of,
    nameOf: (runner) => names.get(runner) ?? runner.provider,
    started,
    start(runner, options): Promise<void> {
      const starting =
        started.get(runner) ??
        supervise("The runner's start", DEADLINES.maintenance, () => runner.start(options)).catch(
          (error: unknown) => {
            started.delete(runner);
            throw error;
          },
        );
      started.set(runner, starting);
      return starting;
    },
    check(policy, channels): void {
      const named = channels.flatMap(({ chats = [] }) => chats.map(({ agent }) => agent));
      checkCap(of(policy.agent), policy);
      for (const [name, runner] of agents) if (named.includes(name)) checkCap(runner, policy);
    },
    checkCap,
  };
}

/**
 * The agents that must work before a channel starts. The agent of a chat that is listed later starts
 * with that chat's first run, so a bot needs no agent that its chats do not use.
 */
export const agentsInUse = ({ chats }: Channel, { agent }: BotPolicy): (string | undefined)[] =>
  chats?.length ? [...new Set(chats.map((chat) => chat.agent ?? agent))] : [agent];
