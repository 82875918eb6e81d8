import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import tsconfig from "./tsconfig.json" with { type: "json" };

const SIMULATION = "apps/proof/src/simulation/*.test.ts";
/** These mock modules, or count what the whole process does, so each needs a process of its own. */
const ISOLATED = [
  "packages/{discord,telegram}/src/readme.test.ts",
  "packages/auto-reply/src/documents/read.test.ts",
  "packages/claude-cli/src/protocol/background.test.ts",
  "packages/core/src/transcript/**/linear.test.ts",
  "packages/runner-kit/src/leftovers.test.ts",
  "packages/slack/src/index.test.ts",
  "packages/testkit/src/postgres/find.test.ts",
];

const fromSource = {
  alias: Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
    find: new RegExp(`^${name}$`),
    replacement: fileURLToPath(new URL(String(source), import.meta.url)),
  })),
};

/** Checks of what is shipped: they read the build, and some install from the registry. */
export const checks: TestProjectInlineConfiguration = {
  resolve: fromSource,
  test: {
    name: "checks",
    include: ["scripts/**/*.check.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
};

export default defineConfig({
  test: {
    // Tests start real processes. These limits only end a hang; nothing is timed against them.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // More workers than a small machine has cores, since a test often waits for a process.
    maxWorkers: 4,
    // A missing snapshot fails, as a changed one does.
    update: "none",
    // Projects start in the order of their names, so the longest come first.
    projects: [
      ...(process.env.TURNKEEPER_WITH_CHECKS === "1" ? [checks] : []),
      // The simulation is all computation. Two workers share its seeds, and run the faster build.
      ...["even", "odd"].map((half) => ({
        extends: true as const,
        test: {
          name: `${half} seeds`,
          include: [SIMULATION],
          env: { SEED_HALF: half },
          server: { deps: { external: [/\/dist\//] } },
        },
      })),
      { extends: true, resolve: fromSource, test: { name: "isolated", include: ISOLATED } },
      {
        extends: true,
        resolve: fromSource,
        test: {
          name: "tests",
          include: ["{packages,apps,scripts}/**/*.test.ts"],
          exclude: [...defaultExclude, SIMULATION, ...ISOLATED],
          // Loading every module afresh for each file would take minutes.
          isolate: false,
          restoreMocks: true,
        },
      },
    ],
  },
});
