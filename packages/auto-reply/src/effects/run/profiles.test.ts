import { expect, test } from "vitest";
import { BOB, startScene } from "../../../test/scene.js";

const REFUSED = "You are not among those who can ask me things here.";
const file = (name, mimeType, text) => ({ name, mimeType, data: Buffer.from(text) });

const start = (settings, admins = ["ada"]) =>
  startScene(undefined, {
    channel: { admins, chats: ["plain", { id: "team", profile: "shop", ...settings }] },
    wrapRunner: (it) => ({ ...it, profile: (name) => ({ hasWorkspace: name === "shop" }) }),
  });

test("a chat has its own profile and model, and the others have neither", async () => {
  const bot = await start({ model: "opus" });
  await bot.say("Hi", { chat: "team" });
  await bot.say("Hi", { chat: "team", thread: "1" });
  await bot.say("Hi", { chat: "plain" });
  expect(bot.runner.requests.map(({ profile, model }) => `${profile} ${model}`)).toEqual([
    "shop opus",
    "shop opus",
    "undefined undefined",
  ]);
});

test.each([
  ["a workspace", {}, ["ada"], REFUSED],
  ["a workspace and no admins", {}, [], REFUSED],
  ["a workspace that is open to him", { allowFrom: ["bob"] }, ["ada"], "Fine."],
  ["a profile with no workspace", { profile: "web" }, ["ada"], "Fine."],
])("Bob, who is no admin, asks in a chat with %s", async (_, settings, admins, answer) => {
  const bot = await start(settings, admins);
  await bot.say("Hi", { chat: "team", sender: BOB });
  expect(bot.texts()).toEqual([answer]);
});

test("in a workspace he starts no turn by a room event or a command either", async () => {
  const bot = await start({ unaddressed: "room_event" }, []);
  await bot.say("Hm", { chat: "team", sender: BOB, callsBot: false });
  await bot.say("/compact", { chat: "team", sender: BOB });
  expect([bot.inputs(), bot.texts()]).toEqual([[], ["Only an admin can do that."]]);
});

test("what is sent to a workspace is saved, unless it is a stranger's", async () => {
  const bot = await start();
  const files = [
    file("log.txt", "text/plain", "It broke"),
    file("big.txt", "text/plain", "x".repeat(300_000)),
    file("a.zip", "application/zip", "PK\0\0"),
    file("shot.png", "image/png", "png"),
  ];
  await bot.say("Look", { chat: "plain", files });
  await bot.say("Mine", { chat: "team", sender: BOB, files: [file("bob.sh", "text/plain", "rm")] });
  expect(bot.runner.files.size).toBe(0);
  await bot.say("Look", { chat: "team", files });
  const paths = [...bot.runner.files.keys()];
  expect(paths.map((path) => path.split("/").at(-1)).sort()).toEqual(
    files.map(({ name }) => name).sort(),
  );
  for (const part of [...paths, "It broke", "[image]"]) expect(bot.inputs()[1]).toContain(part);
});
