import { defineConfig } from "tsup";

// The plugin is one file with no dependencies, so that OpenClaw can install it without a registry.
export default defineConfig({
  entry: ["src/index.ts"],
  tsconfig: "../../tsconfig.json",
  format: "esm",
  target: "node20",
  dts: { compilerOptions: { noCheck: true } },
  clean: true,
  splitting: false,
  treeshake: true,
  removeNodeProtocol: false,
  external: [/^openclaw\//],
});
