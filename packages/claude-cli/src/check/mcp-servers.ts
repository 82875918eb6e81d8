import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { parseOptions } from "@turnkeeper/core/adapter";
import { type ClaudeCliOptions, claudeCliOptionsSchema, type Settings } from "../options.js";
import type { Child } from "../process/child.js";
import { scrub } from "../process/environment.js";
import { createLauncher, launchFor } from "../process/launch.js";
import { createRegistry } from "../process/registry.js";
import type { Answer } from "../protocol/messages.js";
import { createFolders } from "../session/folders.js";

export interface McpServerCheck {
  server: string;
  /** Absent for a server of the runner's own `mcpServers`. */
  profile: string | undefined;
  ok: boolean;
  detail: string;
}

type Statuses = NonNullable<Answer["mcpServers"]>;

const POLL_MS = 100;

/** The CLI sends no event when a server has connected. It gives up on a silent one after 30 s. */
async function settledStatuses(child: Child): Promise<Statuses> {
  await child.ready;
  for (;;) {
    const { mcpServers = [] } = (await child.ask({ subtype: "mcp_status" })) ?? {};
    if (mcpServers.every(({ status }) => status !== "pending")) return mcpServers;
    await setTimeout(POLL_MS);
  }
}

/** Starts the CLI as a chat with this profile would, so that each server gets its real surroundings. */
async function startServers(settings: Settings, profile: string | undefined): Promise<Statuses> {
  const folders = createFolders(settings);
  const launch = launchFor({ systemPrompt: "", tools: [], profile }, settings, folders);
  const start = createLauncher(settings, folders, createRegistry(folders));
  const child = await start(launch, { id: randomUUID(), resume: false });
  return settledStatuses(child).finally(child.end);
}

/** Starts each MCP server of the runner and of its profiles. No model is called. */
export async function checkMcpServers(options: ClaudeCliOptions): Promise<McpServerCheck[]> {
  const settings = parseOptions("checkMcpServers", claudeCliOptionsSchema, options);
  const checks: McpServerCheck[] = [];
  const owners = [[undefined, settings] as const, ...Object.entries(settings.profiles)];
  for (const [profile, { mcpServers = {} }] of owners) {
    const servers = Object.entries(mcpServers);
    if (servers.length === 0) continue;
    // `checkProfiles` names the fault of a profile that cannot be started.
    const statuses = await startServers(settings, profile).catch((): Statuses => []);
    for (const [server, entry] of servers) {
      const found = statuses.find(({ name }) => name === server);
      const ok = found?.status === "connected";
      const cause = scrub(found?.error ?? found?.status ?? "the CLI did not start", settings);
      // The CLI's own error does not name the program.
      const remedy =
        "url" in entry ? "Check its url and headers" : `Check that ${entry.command} runs`;
      const detail = ok
        ? `it connects, and its tools are: ${found.tools.map(({ name }) => name).join(", ") || "none"}`
        : `it does not connect: ${cause}. ${remedy}.`;
      checks.push({ server, profile, ok, detail });
    }
  }
  return checks;
}
