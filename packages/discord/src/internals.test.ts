// What internals.ts assumes of discord.js. If one fails, read that file against the new version.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { SimpleShardingStrategy } from "discord.js";
import { expect, it, onTestFinished } from "vitest";
import { newClient, setScene } from "../test/scene.js";

it("runs on the versions that it was written against", () => {
  const require = createRequire(import.meta.url);
  const gateway = createRequire(require.resolve("discord.js"))("@discordjs/ws");
  const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  expect(manifest.peerDependencies["discord.js"]).toBe("~14.28.0");
  expect(require("discord.js").version).toMatch(/^14\.28\./);
  expect(gateway.version).toMatch(/^1\.2\./);
});

it("finds the private fields, and still needs them", async () => {
  const { chat } = await setScene();
  let strategy = {};
  const client = newClient(chat, {
    ws: { buildStrategy: (manager) => (strategy = new SimpleShardingStrategy(manager)) },
  });
  onTestFinished(() => client.destroy());
  await client.login(chat.token);
  const shard = Reflect.get(strategy, "shards").get(0);
  expect([shard.internalConnect, shard.connection.terminate]).toEqual([
    expect.any(Function),
    expect.any(Function),
  ]);

  await client.destroy();
  await client.login(chat.token);
  const stillDestroyed = Reflect.get(client.ws, "destroyed");
  Reflect.set(client.ws, "destroyed", false);
  expect(stillDestroyed).toBe(true);
});
