// A bot in a process of its own. It stops when its parent disconnects, and must then end by itself.
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { Client, DefaultRestOptions } from "discord.js";
import { discord } from "../src/index.ts";

const [api, token, chat, gatewayUrl, skipsTimeouts] = process.argv.slice(2);
const sockets = [];
subscribe("net.client.socket", ({ socket }) => sockets.push(socket));

/** Lets the timeout of each open socket to the gateway expire now, and tells how long it was. */
function skipHandshakeTimeouts() {
  const port = Number(new URL(gatewayUrl).port);
  for (const socket of sockets.filter((it) => it.remotePort === port && it.timeout)) {
    process.stdout.write(` after ${socket.timeout} ms`);
    socket.setTimeout(1);
  }
}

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
if (skipsTimeouts) skipHandshakeTimeouts();
await listening;
