import { CHAT_COMMANDS } from "@turnkeeper/core";
import { Events } from "discord.js";
import { expect, it } from "vitest";
import { gate, newClient, setScene } from "../../test/scene.js";

async function withCommands() {
  const scene = await setScene();
  const client = newClient(scene.chat);
  const channel = await scene.start({}, client);
  await scene.chat.until(() => scene.chat.commands().length === CHAT_COMMANDS.length);
  return { ...scene, channel, client };
}

it("passes a slash command on as text, and leaves only the reply in the chat", async () => {
  const { chat, seen, channel, send, posted, ada, group, direct } = await withCommands();
  for (const [n, place] of [group, chat.thread(group), direct].entries()) {
    expect(await chat.slash(place, ada, "model", "opus")).toBe(true);
    const { message, place: at } = await seen.until(() => seen.received[n]);
    expect(at).toEqual(place);
    expect(message).toMatchObject({
      text: "/model opus",
      sender: ada,
      callsBot: true,
      direct: n === 2,
    });
    await send(channel, "Now opus.", { place, replyTo: message.id });
  }
  await chat.until(() => chat.privateReplies().length === 0);
  expect(posted()).toEqual(["Now opus.", "Now opus.", "Now opus."]);
});

it("acknowledges a command that the store is slow to take, and owns up if it never does", async () => {
  const { chat, seen, channel, ada, group } = await withCommands();
  const store = gate();
  seen.beforeReceive = () => store.opened.then(() => Promise.reject(new Error("Shutting down.")));
  expect(await chat.slash(group, ada, "new")).toBe(true);
  expect(chat.privateReplies()).toEqual(["(thinking)"]);
  await channel.stop();
  store.open();
  await chat.until(() => chat.privateReplies()[0]?.includes("Try again"));
});

it("gives no effect to a command that the person saw fail", async () => {
  const { chat, seen, say, heard, ada, group } = await withCommands();
  const late = gate();
  chat.intercept((request) => (request.endsWith("/callback") ? late.opened : undefined));
  expect(await chat.slash(group, ada, "new")).toBe(false);
  late.open();
  await heard(say("next"));
  expect(seen.texts()).toEqual(["next"]);
});

it("turns its own command down in an unlisted chat", async () => {
  const { chat, seen, ada } = await withCommands();
  const other = chat.group();
  await chat.slash(other, ada, "status");
  await chat.until(() => chat.privateReplies()[0]?.includes("not set up"));
  expect(seen.unlisted).toEqual([other]);
  expect(seen.received).toEqual([]);
});

it("offers a command from an unlisted chat, and says nothing itself if that is taken", async () => {
  const { chat, seen, ada } = await withCommands();
  const other = chat.group();
  seen.takesOffer = () => true;
  await chat.slash(other, ada, "status");
  await chat.until(() => chat.privateReplies().length === 0);
  expect(seen.offers).toMatchObject([{ place: other, message: { text: "/status", sender: ada } }]);
  expect(seen.unlisted).toEqual([]);
});

it("keeps the buttons until a press ends the question, and fits a long label", async () => {
  const { chat, seen, channel, send, ada } = await withCommands();
  await send(channel, "Which?", { buttons: [{ label: "a".repeat(81), value: "tk:1" }] });
  const label = `${"a".repeat(79)}…`;
  for (const accepted of [false, true]) {
    seen.verdict = { accepted, text: "Noted." };
    await chat.press(await chat.until(() => chat.posts()[0]), label, ada);
    expect(chat.posts()[0]?.buttons).toEqual(accepted ? [] : [label]);
  }
});

it("leaves the user's commands and buttons to the user", async () => {
  const { chat, seen, start, say, heard, ada, group } = await setScene();
  const client = newClient(chat);
  const ready = new Promise((resolve) => client.once(Events.ClientReady, resolve));
  await client.login(chat.token);
  await ready;
  client.on(Events.InteractionCreate, async (interaction) => {
    if (interaction.isRepliable())
      await interaction.reply({ content: "theirs", flags: "Ephemeral" });
  });
  const theirs = (name: string) =>
    client.application?.commands.create({ name, description: "Theirs" });
  await theirs("help");
  await theirs("ping");
  await start({ token: undefined }, client);
  await chat.until(() => chat.commands().length === CHAT_COMMANDS.length + 1);
  await theirs("new");

  for (const name of ["help", "ping", "new"]) await chat.slash(group, ada, name);
  const button = { type: 2, style: 1, label: "Go", custom_id: "go" };
  const body = { content: "their post", components: [{ type: 1, components: [button] }] };
  await client.rest.post(`/channels/${group.chat}/messages`, { body });
  await chat.press(await chat.until(() => chat.posts()[0]), "Go", ada);
  await heard(say("last"));

  expect(chat.privateReplies()).toEqual(["theirs", "theirs", "theirs", "theirs"]);
  expect(chat.commands().filter(({ description }) => description === "Theirs")).toHaveLength(3);
  expect([seen.texts(), seen.presses, seen.reports]).toEqual([["last"], [], []]);
});
