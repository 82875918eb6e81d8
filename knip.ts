import { fileURLToPath } from "node:url";
import type { KnipConfig } from "knip";
import tsconfig from "./tsconfig.json" with { type: "json" };

// Our packages resolve to their source, so that no build is needed.
const paths = Object.fromEntries(
  Object.entries(tsconfig.compilerOptions.paths).map(([name, sources]) => [
    name,
    sources.map((source) => fileURLToPath(new URL(source, import.meta.url))),
  ]),
);

export default {
  // A type in an exported function's signature is exported with it.
  ignoreExportsUsedInFile: { interface: true, type: true },
  // Tests reach any of them through those paths. `pnpm check` sees that builds declare theirs.
  ignoreDependencies: [/^@turnkeeper\//],
  workspaces: {
    ".": {
      ignoreDependencies: [
        // For the command, when it is installed from git. `pnpm check` keeps them equal to its own.
        /^(@discordjs\/ws|@photostructure\/sqlite|fflate|iconv-lite|jschardet|mammoth|unpdf|pg|prom-client)$/,
        /^@(agentclientprotocol|modelcontextprotocol)\//,
        // Tests run it by its path.
        "@anthropic-ai/claude-code",
      ],
    },
    scripts: {
      paths,
      entry: ["**/*.{check,test}.ts", "install/*-bot.ts"],
      // A check runs it by its path.
      ignoreDependencies: ["@arethetypeswrong/cli"],
    },
    "apps/*": { paths },
    // The ignored dependencies of these two are imported by the packages that they bundle.
    "apps/cli": {
      paths,
      ignoreDependencies: [
        /^@(agentclientprotocol|modelcontextprotocol)\//,
        "@discordjs/ws",
        "jschardet",
        "pg",
      ],
    },
    "apps/proof": {
      paths,
      entry: ["src/{soak,bench}/main.ts", "src/**/*.types.ts", "src/simulation/vitest.config.ts"],
      ignoreDependencies: ["@google/gemini-cli", "@photostructure/sqlite", "ws"],
    },
    "packages/*": { paths },
    // Loaded by the decoding package, which this one bundles.
    "packages/auto-reply": { paths, ignoreDependencies: ["iconv-lite", "jschardet"] },
    // Imported by the Markdown package, which these three bundle.
    "packages/telegram": { paths, ignoreDependencies: [/^markdown-it/, "get-east-asian-width"] },
    "packages/discord": { paths, ignoreDependencies: [/^markdown-it/, "get-east-asian-width"] },
    "packages/slack": { paths, ignoreDependencies: [/^markdown-it/, "get-east-asian-width"] },
    "packages/testkit": { paths, entry: ["src/{index,contracts}.ts"] },
    "packages/openclaw": {
      paths,
      entry: ["src/**/*.test.ts"],
      // OpenClaw hands its own modules to a plugin.
      ignoreDependencies: ["openclaw"],
    },
  },
} satisfies KnipConfig;
