import { defineConfig } from "vitest/config";
import base, { checks } from "./vitest.config.js";

export default defineConfig({ test: { ...base.test, projects: [checks] } });
