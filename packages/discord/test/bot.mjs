// A bot in a process of its own. It stops when its parent disconnects, and must then end by itself.
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { Client, DefaultRestOptions } from "discord.js";
import { runnerImport } from "vite";

const [api, token, chat, gatewayUrl] = process.argv.slice(2);
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const alias = {
  "@turnkeeper/channel-kit": path("../../channel-kit/src/index.ts"),
  "@turnkeeper/core/adapter": path("../../core/src/adapter.ts"),
  "@turnkeeper/markdown": path("../../markdown/src/index.ts"),
  "@turnkeeper/waiting": path("../../waiting/src/index.ts"),
};
const { discord } = (await runnerImport(path("../src/index.ts"), { resolve: { alias } })).module;

async function makeRequest(url, init) {
  const response = await DefaultRestOptions.makeRequest(url, init);
  if (!gatewayUrl || !url.endsWith("/gateway/bot")) return response;
  return Response.json({ ...(await response.json()), url: gatewayUrl });
}

const client = new Client({ intents: ["Guilds", "GuildMessages"], rest: { api, makeRequest } });
const channel = discord(client, { token, chats: [chat] });
const notes = new Map();
const tell = (text) => process.send(text, () => undefined);
const inbox = {
  deaf: (reason) => reason && tell(reason),
  notes: { list: async () => new Map(notes), set: async (key, value) => notes.set(key, value) },
  lead: (task, stop) => task(stop),
};
const listening = channel
  .listen(
    async () => inbox,
    () => undefined,
  )
  .then(() => tell("listening"));
await once(process, "disconnect");
await channel.stop();
process.stdout.write("stopped");
await listening;
