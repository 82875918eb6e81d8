import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import tsconfig from "./tsconfig.json" with { type: "json" };

const SIMULATION = "apps/proof/src/simulation/*.test.ts";

export default defineConfig({
  resolve: {
    alias: Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
      find: new RegExp(`^${name}$`),
      replacement: fileURLToPath(new URL(String(source), import.meta.url)),
    })),
  },
  test: {
    // Tests start real processes. These limits only end a hang; nothing is timed against them.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: {
          name: "tests",
          include: ["{packages,apps,scripts}/**/*.test.ts"],
          exclude: [...defaultExclude, SIMULATION],
        },
      },
      // The simulation is all computation, so it comes last and gives each worker half of the seeds.
      ...["even", "odd"].map((half) => ({
        extends: true as const,
        test: {
          name: `${half} seeds`,
          include: [SIMULATION],
          env: { SEED_HALF: half },
          sequence: { groupOrder: 1 },
        },
      })),
    ],
  },
});
