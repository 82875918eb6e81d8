import { writeFileSync } from "node:fs";
import { resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { RunRequest, Setup } from "@turnkeeper/core/adapter";
import type { Settings } from "../options.js";
import { findProfile } from "../profile/profile.js";
import { createTaskList } from "../protocol/tasks.js";
import type { Folders } from "../session/folders.js";
import { type Child, spawnChild } from "./child.js";
import { type Launch, prepareInvocation } from "./invocation.js";
import type { Registry } from "./registry.js";

export type Launcher = (launch: Launch, session: { id: string; resume: boolean }) => Promise<Child>;

export function launchFor(setup: Setup & Partial<RunRequest>, settings: Settings): Launch {
  const { systemPrompt, tools, profile } = setup;
  // With no `--model` at all, a resumed session would keep the last one that it used.
  const fromEnv = settings.env.ANTHROPIC_MODEL ?? process.env.ANTHROPIC_MODEL;
  const inWorkspace = profile !== undefined && findProfile(settings, profile)?.workspace;
  return {
    systemPrompt,
    tools,
    model: setup.model || settings.model || fromEnv || "default",
    profile,
    inboxOf: inWorkspace ? setup.conversation : undefined,
    background: profile !== undefined && setup.agent === true,
    compacting: setup.input === "compact" && !inWorkspace,
  };
}

export function sameLaunch(a: Launch, b: Launch): boolean {
  return (
    a.model === b.model &&
    a.profile === b.profile &&
    a.inboxOf === b.inboxOf &&
    a.background === b.background &&
    a.compacting === b.compacting &&
    a.systemPrompt === b.systemPrompt &&
    a.tools.length === b.tools.length &&
    a.tools.every((tool, index) => isDeepStrictEqual(tool, b.tools[index]))
  );
}

export function createLauncher(settings: Settings, folders: Folders, registry: Registry): Launcher {
  // The process starts in another folder, where a relative path would lead nowhere.
  const command = settings.command.includes(sep) ? resolve(settings.command) : settings.command;

  return async (launch, { id, resume }) => {
    if (resume) await registry.endHolders(id);
    const record = registry.open(id);
    const cleanUp = (): void => {
      record.close();
      folders.dropUnclaimed(id);
    };
    try {
      const session = { id, resume, dir: record.dir };
      const { files, profile, ...how } = prepareInvocation(settings, folders, launch, session);
      for (const [path, text] of Object.entries(files)) writeFileSync(path, text, { mode: 0o600 });
      return spawnChild({
        ...how,
        command,
        resume,
        tools: launch.tools,
        mode: profile.mode,
        tasks: createTaskList(folders.tasksOf(id)),
        started: record.save,
        ended: cleanUp,
      });
    } catch (error) {
      cleanUp();
      throw error;
    }
  };
}
