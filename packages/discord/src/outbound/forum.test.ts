import { expect, it } from "vitest";
import { setScene } from "../../test/scene.js";

async function sceneWithForum() {
  const scene = await setScene();
  const forum = scene.chat.forum();
  const channel = await scene.start({ chats: [forum.chat] });
  const post = (text, delivery) => scene.send(channel, text, { place: forum, ...delivery });
  return { ...scene, forum, channel, post };
}

it("starts a post that is named by its first line, and keeps a reply's parts in it", async () => {
  const { chat, forum, post } = await sceneWithForum();
  const first = await post("# Release **2\\_0**\nIt is out.");
  const second = await post("The rest.", { follows: first.id });
  await post("", { follows: second.id, file: { name: "notes.txt", data: Buffer.from("a") } });
  const [{ place, name }, ...others] = chat.threads(forum);
  expect([name, others]).toEqual(["Release 2_0", []]);
  expect(chat.posts(place).map(({ text, file }) => file?.name ?? text)).toEqual([
    "# Release **2\\_0**\nIt is out.",
    "The rest.",
    "notes.txt",
  ]);
});

it("names a post that has only a file by the file, and cuts a long title", async () => {
  const { chat, forum, post } = await sceneWithForum();
  await post("", { file: { name: "report.csv", data: Buffer.from("a") } });
  await post("a".repeat(300));
  expect(chat.threads(forum).map(({ name }) => name)).toEqual(["report.csv", `${"a".repeat(99)}…`]);
});

it.each(["lost-response", "lost-request"])("makes one post across a %s", async (type) => {
  const { chat, forum, post } = await sceneWithForum();
  const firstTriedAt = Date.now();
  await post("Good morning.", { key: "yesterday" });
  chat.sabotage(() => ({ type }));
  expect(await post("Good morning.")).toMatchObject({ outcome: "unknown" });
  chat.sabotage(undefined);
  const { id } = await post("Good morning.", { firstTriedAt });
  expect(chat.threads(forum).slice(1)).toMatchObject([{ place: { thread: id } }]);
});

it("starts no post for a status or a question", async () => {
  const { chat, forum, channel, post } = await sceneWithForum();
  await channel.typing(forum);
  for (const delivery of [{ temporary: true }, { buttons: [{ label: "Yes", value: "tk:1" }] }]) {
    expect(await post("Working…", delivery)).toMatchObject({ outcome: "refused" });
  }
  expect([chat.threads(forum), chat.typings(forum)]).toEqual([[], 0]);
});
