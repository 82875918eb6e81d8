import type { Place } from "@turnkeeper/core";
import type { ChatStandIn, Person } from "../chat.js";

export interface OpenClawChats {
  telegram: Pick<ChatStandIn, "token" | "apiRoot">;
  /** Who may talk to the bot, and give it commands. */
  people: readonly Person[];
  groups?: readonly Place[];
  /** How answers reach a group. Default: `automatic`. */
  visibleReplies?: "automatic" | "message_tool";
}

const MODEL = "anthropic/claude-sonnet-4-6";

/**
 * The `openclaw.json` of a Telegram bot on the claude CLI, with every outside connection turned
 * off.
 */
export function openClawConfig(
  { telegram, people, groups = [], visibleReplies = "automatic" }: OpenClawChats,
  gateway: { port: number; token: string; logFile: string },
  version: string,
): unknown {
  const ids = people.map(({ id }) => id);
  const hasCatalog = version.localeCompare("2026.9", "en", { numeric: true }) >= 0;
  return {
    gateway: {
      mode: "local",
      bind: "loopback",
      port: gateway.port,
      auth: { mode: "token", token: gateway.token },
    },
    channels: {
      telegram: {
        enabled: true,
        botToken: telegram.token,
        apiRoot: telegram.apiRoot,
        dmPolicy: "allowlist",
        allowFrom: ids,
        groupAllowFrom: ids,
        groups: Object.fromEntries(groups.map(({ chat }) => [chat, { requireMention: true }])),
        streaming: { mode: "off" },
      },
    },
    messages: { groupChat: { visibleReplies } },
    agents: {
      defaults: {
        model: MODEL,
        models: { [MODEL]: { agentRuntime: { id: "claude-cli" } } },
        heartbeat: { every: "0m" },
      },
    },
    hooks: { internal: { enabled: true, entries: { "session-memory": { enabled: true } } } },
    logging: { file: gateway.logFile },
    update: { checkOnStart: false },
    discovery: { mdns: { mode: "off" } },
    models: hasCatalog ? { catalogRefresh: { enabled: false } } : { pricing: { enabled: false } },
    plugins: { entries: { "memory-core": { config: { dreaming: { enabled: false } } } } },
  };
}
