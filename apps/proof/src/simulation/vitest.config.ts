// Runs the simulation from source in one worker. That needs no build, and suits a few seeds.

import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import tsconfig from "../../../../tsconfig.json" with { type: "json" };

const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(`../../../../${source}`, import.meta.url)),
}));

export default defineConfig({ resolve: { alias } });
