import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

export default defineConfig({
  ...base,
  test: { include: ["real/*.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});
