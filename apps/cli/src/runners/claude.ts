import { runCheck } from "@turnkeeper/channel-kit";
import {
  type ClaudeCliOptions,
  checkApiKey,
  checkMcpServers,
  checkProfiles,
  claudeCli,
  claudeCliOptionsSchema,
} from "@turnkeeper/claude-cli";
import type { Report } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";
import type * as z from "zod";
import { proxyFetch } from "../channels/proxy.js";
import type { RunnerFiles, RunnerRow } from "./table.js";

const schema = claudeCliOptionsSchema.omit({ dir: true }).prefault({});
type Section = z.output<typeof schema>;

/** The keys are the claude CLI's names for these providers. */
const CLOUDS: Readonly<Record<string, string>> = {
  bedrock: "Bedrock",
  vertex: "Vertex",
  foundry: "Foundry",
};

const optionsOf = (section: Section, { dataDir, protect }: RunnerFiles): ClaudeCliOptions => ({
  ...section,
  dir: dataDir,
  protect: [...section.protect, ...protect],
});

type Profile = Section["profiles"][string];

function resolveProfilePaths(profile: Profile, resolve: (path: string) => string): Profile {
  const { workspace, readDirs, sandbox } = profile;
  return {
    ...profile,
    workspace: workspace && resolve(workspace),
    readDirs: readDirs.map(resolve),
    sandbox:
      typeof sandbox === "object"
        ? { ...sandbox, read: sandbox.read.map(resolve), write: sandbox.write.map(resolve) }
        : sandbox,
  };
}

function resolvePaths(section: Section, resolve: (path: string) => string): Section {
  const profiles = Object.entries(section.profiles).map(([name, profile]) => [
    name,
    resolveProfilePaths(profile, resolve),
  ]);
  return {
    ...section,
    // A bare name is looked up on the PATH.
    command: /[/\\]/.test(section.command) ? resolve(section.command) : section.command,
    configDir: section.configDir && resolve(section.configDir),
    profiles: Object.fromEntries(profiles),
    protect: section.protect.map(resolve),
  };
}

async function checkLogin(options: ClaudeCliOptions): Promise<string> {
  // The profiles are left out, because each has a check of its own.
  const runner = claudeCli({ ...options, spare: false, profiles: {} });
  let ready: Report["detail"];
  try {
    await runner.start({
      report({ event, detail }: Report): void {
        if (event === "runner-ready") ready = detail;
      },
    });
  } finally {
    await runner.close();
  }
  const cloud = CLOUDS[String(ready?.provider)];
  // The CLI looks for a cloud's credentials only when it calls the model.
  const login = cloud ? `is set to use ${cloud}, with credentials unchecked` : "has a login or key";
  return `version ${ready?.version} ${login}`;
}

export const claude: RunnerRow<typeof schema> = {
  schema,
  keyVariable: "ANTHROPIC_API_KEY",
  loginRemedy:
    "Check ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN, in .env or the environment. With Bedrock, Vertex or Foundry, check that cloud's credentials.",
  variables: /^(ANTHROPIC|CLAUDE)_/,
  resolvePaths,
  agentNames: () => ["claude"],
  notesPaths: async () => ["notes"],
  profileNames: ({ profiles }) => Object.keys(profiles),
  secrets: ({ env }) =>
    Object.entries({ ...process.env, ...env })
      .filter(([name]) => /^(ANTHROPIC|CLAUDE).*(KEY|TOKEN)$/.test(name))
      .map(([, value]) => value),
  create: async (section, files) => claudeCli(optionsOf(section, files)),
  async check(section, files) {
    const options = optionsOf(section, files);
    const login = await runCheck("claude CLI", checkLogin(options), describeError);
    const tried = proxyFetch().then((post) => checkApiKey(options, post));
    const key = await runCheck("API key", tried, describeError);
    const profiles = await checkProfiles(options);
    const servers = await checkMcpServers(options);
    return [
      login,
      key,
      ...profiles.map(({ profile, ...result }) => ({ ...result, check: `profile ${profile}` })),
      ...servers.map(({ server, profile, ...result }) => ({
        ...result,
        check: `MCP server ${server}${profile ? ` of ${profile}` : ""}`,
      })),
    ];
  },
};
