import { resolve, sep } from "node:path";
import type { RunRequest, Setup } from "@turnkeeper/core/adapter";
import { writePrivate } from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import { NOTES_PROMPT, withNotes } from "../profile/notes.js";
import { openProfile, type Profile } from "../profile/profile.js";
import { sandboxPrompt } from "../profile/sandbox-advice.js";
import { createTaskList } from "../protocol/tasks.js";
import type { Folders } from "../session/folders.js";
import { type Child, spawnChild } from "./child.js";
import { type Launch, prepareInvocation } from "./invocation.js";
import type { Registry } from "./registry.js";

export type Launcher = (launch: Launch, session: { id: string; resume: boolean }) => Promise<Child>;

export const EFFORTS: readonly string[] = ["low", "medium", "high", "xhigh", "max"];

/** Throws, with the remedy, if the run's profile must not be used. */
export function launchFor(
  setup: Setup & Partial<RunRequest>,
  settings: Settings,
  folders: Folders,
): Launch {
  const profile = withNotes(
    openProfile(settings, folders, setup.profile, setup.conversation),
    settings,
    setup,
  );
  const fromEnv = settings.env.ANTHROPIC_MODEL ?? process.env.ANTHROPIC_MODEL;
  return {
    systemPrompt: [
      setup.systemPrompt,
      ...(profile.notes ? [NOTES_PROMPT] : []),
      ...(profile.sandbox ? [sandboxPrompt(setup.profile)] : []),
    ].join("\n\n"),
    tools: setup.tools,
    // With no `--model` at all, a resumed session would keep the last model that it used.
    model: setup.model || settings.model || fromEnv || "default",
    effort: EFFORTS.find((level) => level === setup.effort),
    timeZone: setup.timeZone,
    profile,
    inboxOf: profile.workspace && setup.conversation,
    background: setup.profile !== undefined && setup.agent === true,
    hooks: {
      calls: setup.calls === true && hasOwnTools(profile),
      steps: setup.steering === true,
      sandbox: profile.sandbox !== undefined,
    },
    compacting: setup.input === "compact" && !profile.workspace,
  };
}

/** A trusted project can bring MCP servers that the profile does not list. */
const hasOwnTools = ({ tools, mcpServers, trustProject }: Profile): boolean =>
  tools.length > 0 || Object.keys(mcpServers).length > 0 || trustProject;

/** The process starts in another folder, where a relative path would lead nowhere. */
export const commandOf = ({ command }: Settings): string =>
  command.includes(sep) ? resolve(command) : command;

export function createLauncher(settings: Settings, folders: Folders, registry: Registry): Launcher {
  const command = commandOf(settings);

  return async (launch, { id, resume }) => {
    const record = registry.open(id);
    const cleanUp = (how?: { commandsLeft: boolean }): void => {
      record.close(how);
      folders.dropUnclaimed(id);
    };
    try {
      const { files, ...how } = await prepareInvocation(
        settings,
        folders,
        launch,
        { id, resume },
        record,
      );
      for (const [path, text] of Object.entries(files)) writePrivate(path, text);
      return spawnChild({
        ...how,
        command,
        resume,
        tools: launch.tools,
        mode: launch.profile.mode,
        hooks: launch.hooks,
        tasks: createTaskList(folders.tasksOf(id)),
        mark: record.mark,
        started: record.save,
        ended: cleanUp,
      });
    } catch (error) {
      cleanUp();
      throw error;
    }
  };
}
