// What each feature had open in a backup is neither done again nor left stuck.

import { expect, test, vi } from "vitest";
import { HOUR, MINUTE, never, pass, SECOND, startScene } from "../../test/scene.js";

const channel = { admins: ["ada"] };
const TOLD = expect.stringMatching(/^I was restored from a backup/);

const beginBackup = (bot) => bot.store.notes("turnkeeper").set("backup", String(Date.now()));

async function startFromBackup(bot) {
  await bot.crash();
  await pass(HOUR);
  bot.chat.onSend(undefined);
  await bot.restart();
  await pass(MINUTE);
}

const restore = (bot) => beginBackup(bot).then(() => startFromBackup(bot));

test.each([
  ["finished", undefined, /has already run/],
  ["under way", "after", /may have run/],
])("asking again repeats no call that was %s in the backup", async (_, hang, question) => {
  const effect = vi.fn();
  const script = async (run) => {
    await run.perform("Pay", { to: "Bob" }, { effect, hang });
    await run.wait();
  };
  const bot = await startScene(script, { channel });
  await bot.say("Pay Bob");
  await restore(bot);
  await bot.say("Pay Bob, then");
  expect(effect).toHaveBeenCalledOnce();
  expect(bot.texts()).toEqual([TOLD, expect.stringMatching(question)]);
});

test.each([
  ["being written", HOUR],
  ["being sent", SECOND],
])("the preview of an answer that was %s stays, as it may be the answer", async (_, writesFor) => {
  const script = async (run) => {
    run.draft("Once upon");
    await run.wait(writesFor);
    return "Once upon a time.";
  };
  const bot = await startScene(script, { preview: true });
  await bot.say("A story");
  bot.chat.onSend(never);
  await pass(2 * SECOND);
  await restore(bot);
  expect(bot.texts()).toEqual(["Once upon", TOLD]);
});

test("a question's post is not called unanswered, as it may have been answered", async () => {
  const bot = await startScene((run) => run.ask("Bash").then(() => "Done."), { channel });
  await bot.say("Deploy");
  const [question] = bot.texts();
  await restore(bot);
  expect(bot.texts()).toEqual([question, TOLD]);
});

test("an Always allow that the backup had yet to apply adds no rule", async () => {
  let runs = 0;
  const script = async (run) => {
    if (runs++ === 0) await run.permission("Bash", {}, ["Bash(git push *)"]);
    await run.wait();
  };
  const bot = await startScene(script, { channel });
  await bot.say("Push");
  await bot.crash();
  await bot.restart();
  await bot.chat.press(bot.chat.posts()[0], "Always allow");
  await pass();
  await restore(bot);
  await bot.say("/rules");
  expect(bot.texts().slice(1)).toEqual([TOLD, expect.stringMatching(/^Nothing is always/)]);
});

test("background work is not reported as cut short, as it has probably finished", async () => {
  const background = ["npm run deploy"];
  const bot = await startScene(() => ({ outcome: "completed", text: "Started.", background }));
  await bot.say("Deploy");
  await restore(bot);
  expect([bot.inputs().length, bot.texts()]).toEqual([1, ["Started.", TOLD]]);
});

test("a chat that was muted in the backup hears once why it gets no answer", async () => {
  const bot = await startScene(undefined, { channel });
  await bot.say("/mute");
  await restore(bot);
  await bot.say("Hello");
  await bot.say("Anybody?");
  expect(bot.texts().slice(1)).toEqual([expect.stringMatching(/^I was restored.*\/unmute/s)]);
  await bot.say("/unmute");
  await bot.say("Hello");
  expect(bot.texts().at(-1)).toBe("Fine.");
});

test("a mute after the restore is silent", async () => {
  const bot = await startScene(undefined, { channel });
  await restore(bot);
  await bot.say("/mute");
  await bot.say("Hello");
  expect(bot.texts()).toHaveLength(1);
});

test("an undo that was offered in the backup has to be confirmed anew", async () => {
  const plan = { files: [{ path: "a", change: "added" }], hidden: 0, leftOut: [], conflicts: [] };
  const workspaces = {
    begin: async () => ({ isWorktree: false }),
    end: async () => true,
    planUndo: async () => plan,
    undo: vi.fn(async () => plan),
  };
  const bot = await startScene((run) => run.perform("Edit").then(() => "Done."), {
    channel,
    profile: "shop",
    wrapRunner: (it) => ({ ...it, profile: () => ({ hasWorkspace: true }), workspaces }),
  });
  await bot.say("Edit");
  await bot.say("/undo");
  const offer = bot.texts()[1];
  await restore(bot);
  await bot.say("/undo yes");
  expect(workspaces.undo).not.toHaveBeenCalled();
  expect(bot.texts().slice(1)).toEqual([offer, TOLD, expect.stringContaining("Take back")]);
});

test("a reminder that the model set while the backup was being written is not sent", async () => {
  const bot = await startScene(async (run) => {
    await run.call("schedule", { at: "2026-01-05T12:30", post: "Tea" });
    return "Set.";
  });
  await beginBackup(bot);
  await pass(100);
  await bot.say("Remind me");
  await startFromBackup(bot);
  expect(bot.texts()).toEqual(["Set.", TOLD]);
});

test("a scheduled prompt that fell due while the backup was being written is not run", async () => {
  const bot = await startScene((run) => run.wait());
  const at = Date.now() + SECOND;
  await bot.replies.prompt(bot.channel, { chat: "ada", key: "k", text: "Deploy", at });
  await bot.say("Think");
  await beginBackup(bot);
  await pass(2 * SECOND);
  await startFromBackup(bot);
  expect(bot.inputs()).toHaveLength(1);
});

test("an interval skips what fell due since the backup, and keeps its pace", async () => {
  const bot = await startScene();
  await bot.replies.post(bot.channel, { chat: "ada", key: "k", text: "Tea", every: "25m" });
  await restore(bot);
  await pass(13 * MINUTE);
  expect(bot.texts()).toEqual([TOLD]);
  await pass(MINUTE);
  expect(bot.texts()).toEqual([TOLD, "Tea"]);
});

test("a message that steered the backup's turn gets no turn of its own", async () => {
  const script = async (run) => {
    if (run.input.includes("Hello")) return "Hi.";
    await run.wait(10 * SECOND);
    await run.step();
    await run.wait();
  };
  const bot = await startScene(script);
  await bot.say("Deploy");
  await pass(5 * SECOND);
  await bot.say("To staging");
  await pass(5 * SECOND);
  expect(bot.reported("steered")).toHaveLength(1);
  await restore(bot);
  await bot.say("Hello");
  expect(bot.texts()).toEqual([TOLD, "Hi."]);
  expect(bot.inputs()[1]).toMatch(/To staging.*Do not act on them/s);
});

test("a compaction of the backup, whose session is gone, holds up no answer", async () => {
  const usage = { contextTokens: 50_000 };
  const bot = await startScene((run) =>
    run.input === "/compact" ? run.wait() : { outcome: "completed", text: "Fine.", usage },
  );
  await bot.say("Hello");
  await pass(SECOND);
  expect(bot.inputs().at(-1)).toBe("/compact");
  bot.runner.sessions.clear();
  await restore(bot);
  await bot.say("Hello again");
  expect(bot.texts()).toEqual(["Fine.", "Fine."]);
});

test("a button that was posted after the backup answers no new question", async () => {
  const bot = await startScene((run) => run.ask("Bash").then(() => "Done."), { channel });
  // Two chats whose journals are equally long stand for one chat, before the restore and after it.
  await bot.say("List the files", { chat: "before" });
  await pass(MINUTE);
  await bot.say("Delete the files", { chat: "after" });
  const [old, fresh] = bot.chat.posts();
  const moved = Object.assign(old, { place: fresh.place });
  expect(await bot.chat.press(moved, "Allow")).toBe("That request is no longer open.");
  expect(await bot.chat.press(fresh, "Allow")).toBe("Allowed.");
});
