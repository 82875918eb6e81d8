import { resolve } from "node:path";
import { parseOptions, type RunEnd, type Runner, redact } from "@turnkeeper/core/adapter";
import {
  createJobs,
  errorDetail,
  isWithin,
  namesIn,
  readChecked,
  saveInInbox,
} from "@turnkeeper/runner-kit";
import { type AcpOptions, acpOptionsSchema } from "./options.js";
import { findProgram, missingProgram, secretsOf } from "./process/environment.js";
import { createPool } from "./process/pool.js";
import { agentsFolder, eraseFolder, folderOf, takesSessions } from "./session/folder.js";
import type { Session } from "./session/open.js";
import { perform } from "./session/run.js";

/** Runs turns on an agent that speaks the Agent Client Protocol. Call `close` when you are done. */
export function acp(options: AcpOptions): Runner {
  const settings = parseOptions("acp", acpOptionsSchema, options);
  const secrets = secretsOf(settings);
  const pool = createPool<Session>(settings);
  const jobs = createJobs();

  const health = (): string | undefined =>
    findProgram(settings) ? undefined : missingProgram(settings);

  const scrub = (text = ""): string => errorDetail(text, secrets);
  const withoutSecrets = (end: RunEnd): RunEnd =>
    end.outcome === "failed"
      ? { ...end, detail: scrub(end.detail), summary: scrub(end.summary) }
      : end;

  return {
    provider: `acp:${settings.name}`,
    account: "default",
    unconfined: true,
    // An agent may report no cost, or a cost of nothing for a model whose price it lacks.
    costUnknown: true,
    cannotCompact: true,
    health,
    redact: (text) => redact(text, secrets),
    run: (request) => jobs.run(request, (job) => perform(settings, pool, job), withoutSecrets),

    // A missing program does not stop the bot: its chats are told, and their turns wait for it.
    async start({ report } = {}): Promise<void> {
      const message = health();
      if (message) report?.({ level: "error", event: "agent-missing", message });
    },

    readFile({ conversation }, path, maxBytes): Promise<Uint8Array> {
      const { work } = folderOf(settings, conversation);
      return readChecked(resolve(work, path), maxBytes, (real) => {
        if (!isWithin(real, work)) throw new Error("That file lies outside the working folder.");
      });
    },

    saveFile: ({ conversation, message }, name, data) =>
      saveInInbox(folderOf(settings, conversation).inbox, { message, name, data }),

    async forget(conversation, only): Promise<void> {
      const folder = folderOf(settings, conversation);
      if (takesSessions(folder, only)) {
        await jobs.stop((request) => request.conversation === conversation);
        await pool.end(conversation);
      }
      await eraseFolder(folder, only);
    },

    async close(): Promise<void> {
      await jobs.close();
      await pool.close();
    },
  };
}

/** Erases in the folders that agents other than the `current` ones have left under `dir`. */
export function formerAgents(dir: string, current: readonly string[]): Pick<Runner, "forget"> {
  return {
    async forget(conversation, only): Promise<void> {
      for (const name of namesIn(agentsFolder(dir)))
        if (!current.includes(name)) await eraseFolder(folderOf({ dir, name }, conversation), only);
    },
  };
}
