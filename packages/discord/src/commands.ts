import { CHAT_COMMANDS } from "@turnkeeper/core/adapter";
import {
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
} from "discord.js";
import type { z } from "zod";
import { ignoredBody } from "./api.js";
import { isDenied } from "./failures.js";
import type { Link } from "./link.js";
import { commandsSchema, type Interaction } from "./payloads.js";
import { persist } from "./waiting.js";

/** Half of the three seconds in which an interaction must be acknowledged. */
const OWNER_CHECK_MS = 1500;

type Registered = z.infer<typeof commandsSchema>;

/** The application's slash commands may be the user's. Ours are those with our description. */
export interface Commands {
  /** Adds each of our commands whose name is free. */
  register(application: string): Promise<void>;
  owns(interaction: Interaction): Promise<boolean>;
}

export function createCommands({ api, report }: Link, signal: AbortSignal): Commands {
  let registered: Registered = [];

  async function refresh(application: string, until: AbortSignal): Promise<void> {
    const request = `GET /applications/${application}/commands`;
    const all = await api.call(request, commandsSchema, { signal: until });
    registered = all.filter(({ type }) => type === ApplicationCommandType.ChatInput);
  }

  async function registerMissing(application: string): Promise<void> {
    await refresh(application, signal);
    for (const { name, description, argument } of CHAT_COMMANDS) {
      if (registered.some((command) => command.name === name)) continue;
      const option = { type: ApplicationCommandOptionType.String, name: argument, description };
      const body = {
        name,
        description,
        options: argument === undefined ? [] : [option],
        contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
        integration_types: [ApplicationIntegrationType.GuildInstall],
      };
      await api.call(`POST /applications/${application}/commands`, ignoredBody, { body, signal });
      // Writing replaces a namesake, and the user's code may be registering at this moment too.
      await refresh(application, signal);
    }
  }

  function warn(error: unknown): void {
    const message = `Slash commands are not registered; typed ones work. ${api.describe(error)}`;
    report({ level: "warn", event: "discord-commands-failed", message });
  }

  return {
    register: (application) =>
      persist(
        () =>
          registerMissing(application).catch((error: unknown) => {
            if (!isDenied(error)) throw error;
            warn(error);
          }),
        signal,
        warn,
      ),
    async owns({ application_id, data }: Interaction): Promise<boolean> {
      const ours = CHAT_COMMANDS.find(({ name }) => name === data.name);
      if (!ours) return false;
      // A command keeps its id when the user replaces it. If Discord is slow, the last list serves.
      await refresh(application_id, AbortSignal.timeout(OWNER_CHECK_MS)).catch(() => undefined);
      return registered.some(
        ({ id, description }) => id === data.id && description === ours.description,
      );
    },
  };
}
