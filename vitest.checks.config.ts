import { defineConfig } from "vitest/config";
import base from "./vitest.config.js";

// Checks of what is shipped: they read the build, and some install from the registry.
export default defineConfig({
  ...base,
  test: {
    include: ["scripts/**/*.check.ts"],
    // A missing API snapshot fails, as a changed one does.
    update: "none",
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: 2,
  },
});
