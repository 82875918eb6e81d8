import { existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { ModelStandIn } from "./script.js";

/** Spread it into the options of `claudeCli()`, or into the config's `claude`. */
export interface PinnedClaude {
  command: string;
  env: Record<string, string>;
}

/** The `claude` in node_modules, pointed at the stand-in, with a home under `scratchDir`. */
export function pinnedClaude(
  model: Pick<ModelStandIn, "url" | "apiKey">,
  scratchDir: string,
): PinnedClaude {
  const command = findBinary();
  const home = resolve(scratchDir, "home");
  const temp = resolve(scratchDir, "tmp");
  for (const dir of [home, temp]) mkdirSync(dir, { recursive: true });
  return {
    command,
    env: {
      HOME: home,
      TMPDIR: temp,
      ANTHROPIC_API_KEY: model.apiKey,
      ANTHROPIC_BASE_URL: model.url,
      // An empty value unsets a variable, so that no real credential or proxy is inherited.
      ANTHROPIC_AUTH_TOKEN: "",
      ANTHROPIC_CUSTOM_HEADERS: "",
      CLAUDE_CODE_OAUTH_TOKEN: "",
      HTTP_PROXY: "",
      HTTPS_PROXY: "",
      http_proxy: "",
      https_proxy: "",
    },
  };
}

function findBinary(): string {
  for (const from of [import.meta.url, join(process.cwd(), "index.js")]) {
    try {
      const manifest = createRequire(from).resolve("@anthropic-ai/claude-code/package.json");
      // The package gives its binary this name on every platform.
      const binary = join(dirname(manifest), "bin", "claude.exe");
      if (existsSync(binary)) return binary;
    } catch {
      // Not installed there.
    }
  }
  throw new Error(
    "@anthropic-ai/claude-code is not in node_modules. Install it as a dev dependency, and let its install script run.",
  );
}
