import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createRecordingInbox } from "@turnkeeper/testkit/contracts";
import { expect, it, onTestFinished } from "vitest";
import { board } from "../test/example.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

it("runs the README's example", async () => {
  expect(read("../README.md")).toContain(
    `<!-- tested -->\n\`\`\`ts\n${read("../test/example.ts")}\`\`\``,
  );
  const said = { sender: { id: "ada", name: "Ada" }, text: "hi", sentAt: 1, fromBot: false };
  const events = ["listed", "other"].map((chat, index) => ({ ...said, chat, id: `${index + 1}` }));
  const posts = [];
  const server = createServer(async (request, response) => {
    if (request.url === "/posts") response.end(String(posts.push(await json(request))));
    else if (request.url === "/events?after=0") response.end(JSON.stringify(events));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const channel = board(`http://127.0.0.1:${server.address().port}`, { chats: ["listed"] });
  onTestFinished(async () => {
    await channel.stop();
    server.close().closeAllConnections();
  });

  const seen = createRecordingInbox();
  await channel.listen(seen.connect, seen.report);
  await seen.until(() => seen.notes.get("cursor") === "2");
  expect([seen.texts(), seen.unlisted]).toEqual([["hi"], [{ chat: "other" }]]);
  const sent = await channel.send({ place: { chat: "listed" }, part: channel.render("hello")[0] });
  expect([sent, posts]).toEqual([
    { outcome: "sent", id: "1" },
    [{ chat: "listed", text: "hello" }],
  ]);
});
