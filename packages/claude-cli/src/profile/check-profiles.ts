import { describeError, parseOptions } from "@turnkeeper/core/adapter";
import { realPath } from "@turnkeeper/runner-kit";
import { type ClaudeCliOptions, claudeCliOptionsSchema } from "../options.js";
import { claudeCli } from "../runner.js";
import { findTop } from "../workspace/repository.js";

export interface ProfileCheck {
  profile: string;
  ok: boolean;
  /** What the profile gives a chat, or else the cause and the remedy. */
  detail: string;
}

/** Checks each profile's folders and sandbox, and starts the CLI with it. No model is called. */
export async function checkProfiles(options: ClaudeCliOptions): Promise<ProfileCheck[]> {
  const settings = parseOptions("checkProfiles", claudeCliOptionsSchema, options);
  const checks: ProfileCheck[] = [];
  for (const [profile, given] of Object.entries(settings.profiles)) {
    const runner = claudeCli({ ...settings, spare: false, profiles: { [profile]: given } });
    try {
      await runner.start({ likely: { systemPrompt: "", tools: [], profile } });
      const workspace = given.workspace && realPath(given.workspace);
      const top = workspace && findTop(workspace);
      const hidesRepository = given.sandbox && top && top !== workspace;
      const detail = [
        workspace ? `works in ${workspace}` : "has no workspace",
        given.sandbox ? "commands run in a sandbox" : "no sandbox",
        ...(hidesRepository ? [`commands cannot use git unless workspace is ${top}`] : []),
        ...(given.trustProject ? ["the project's hooks, MCP servers and settings run"] : []),
      ].join("; ");
      checks.push({ profile, ok: true, detail });
    } catch (error) {
      checks.push({ profile, ok: false, detail: describeError(error) });
    } finally {
      await runner.close();
    }
  }
  return checks;
}
