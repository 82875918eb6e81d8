// A registry on loopback, and a real release into it.

import { once } from "node:events";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { runServer } from "verdaccio";
import { pnpmCommand, run } from "../shell.js";
import { ROOT } from "../workspace.js";

export interface Registry {
  url: string;
  close(): void;
}

/** Starts Verdaccio. It takes only our own packages, and passes no request on to another registry. */
export async function startRegistry(scratch: string): Promise<Registry> {
  const file = join(scratch, "verdaccio.json");
  const config = {
    storage: join(scratch, "storage"),
    uplinks: {},
    packages: { "@turnkeeper/*": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
  };
  writeFileSync(file, JSON.stringify(config));
  const server: Server = await runServer(file);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** A release builds and tags, so it runs in a repository of its own with a copy of the checkout's files. */
async function copyCheckout(copy: string): Promise<void> {
  const files = await run(
    ROOT,
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  );
  for (const file of files.split("\0").filter((it) => it && existsSync(join(ROOT, it))))
    cpSync(join(ROOT, file), join(copy, file));
  const commands = [
    ["init", "--initial-branch=main"],
    ["config", "user.name", "Release check"],
    ["config", "user.email", "release@example.invalid"],
    ["config", "commit.gpgSign", "false"],
    ["config", "tag.gpgSign", "false"],
    ["add", "--all"],
    ["commit", "--message=Copy the checkout"],
  ];
  for (const args of commands) await run(copy, "git", ...args);
  await run(copy, ...pnpmCommand(), "install", "--frozen-lockfile", "--prefer-offline");
}

/** Runs `release:publish` against the registry, and gives the git tags that it made. */
export async function publish(scratch: string, { url }: Registry): Promise<string[]> {
  const copy = join(scratch, "release");
  await copyCheckout(copy);
  // With these in place of the user's own settings, the release can reach no other registry or token.
  const npmrc = join(scratch, "npmrc");
  const token = `${url.replace("http:", "")}:_authToken=made-up`;
  writeFileSync(npmrc, [`registry=${url}`, `@turnkeeper:registry=${url}`, token].join("\n"));
  const variables = [
    `NPM_CONFIG_USERCONFIG=${npmrc}`,
    `npm_config_registry=${url}`,
    "npm_config_verify_deps_before_run=false",
    // The checkout's build is reused, so that the check does not take minutes.
    `TURBO_CACHE_DIR=${join(ROOT, "node_modules/.cache/turbo")}`,
    `PATH=${process.env.PATH}`,
  ];
  await run(copy, "env", ...variables, ...pnpmCommand(), "release:publish");
  return (await run(copy, "git", "tag")).trim().split("\n");
}
