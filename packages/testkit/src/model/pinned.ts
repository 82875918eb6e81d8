import { existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { ModelStandIn } from "./script.js";

/** Spread it into the options of `claudeCli()`, or into the config's `claude`. */
export interface PinnedClaude {
  command: string;
  env: Record<string, string>;
}

const UNSET = [
  ...["ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS"],
  ...["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"],
  ...["CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY", "CLAUDE_CODE_CLIENT_KEY_PASSPHRASE"],
  ...["ANTHROPIC_MODEL", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"],
];
/** Too many to list, so those that are set are unset. */
const FAMILIES =
  /^(ANTHROPIC|AWS|AZURE|GOOGLE|GCLOUD|CLOUDSDK|CLOUD_ML|VERTEX|IDENTITY)_|^CLAUDE_CODE_(CERT_STORE|SKIP_\w+_AUTH)$/;

/** The `claude` in node_modules, pointed at the stand-in, with a home under `scratchDir`. */
export function pinnedClaude(
  model: Pick<ModelStandIn, "url" | "apiKey">,
  scratchDir: string,
): PinnedClaude {
  const command = findBinary();
  const home = resolve(scratchDir, "home");
  const temp = resolve(scratchDir, "tmp");
  for (const dir of [home, temp]) mkdirSync(dir, { recursive: true });
  const unwanted = [...UNSET, ...Object.keys(process.env).filter((name) => FAMILIES.test(name))];
  return {
    command,
    env: {
      // An empty value unsets a variable, so that no real login, model or proxy is inherited.
      ...Object.fromEntries(unwanted.map((name) => [name, ""])),
      HOME: home,
      TMPDIR: temp,
      ANTHROPIC_API_KEY: model.apiKey,
      ANTHROPIC_BASE_URL: model.url,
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
