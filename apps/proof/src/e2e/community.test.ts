import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "@turnkeeper/postgres";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createNode } from "../soak/node.js";
import { inOrder, lastRequest, rigFor } from "./support.js";

const page = readFileSync(new URL("../../../../docs/community.md", import.meta.url), "utf8");
const [, example] = /<!-- tested -->\n```json\n(.*?)```/s.exec(page);
const SPENT = /^I have used up today's budget/;

test.runIf(postgresForTests("the test of a community"))(
  "docs/community.md works on two nodes: pairing, threads, knowledge, a handover, an erasure and a cap",
  async () => {
    const server = await startPostgres();
    onTestFinished(() => server.close());
    const database = await server.createDatabase();
    const rig = await rigFor("discord");
    const { chat, model, group, otherGroup, ada, bob } = rig;
    const nodes = ["a", "b"].map((name) => createNode(rig.dir, name, model));
    const [a, b] = nodes;
    onTestFinished(() => Promise.all(nodes.map((node) => node.close())).then(() => {}));

    const [moderators, forum] = [chat.role("Moderators"), chat.forum()];
    const written = JSON.parse(example.replace(/1{18}/, chat.server).replace(/2{18}/g, moderators));
    // A zone where it is about noon, so that the day does not end during the test.
    const hours = new Date().getUTCHours() - 12;
    const timeZone = `Etc/GMT${hours < 0 ? "" : "+"}${hours}`;
    function configure({ discord, ...changes } = {}) {
      for (const node of nodes) {
        writeFileSync(join(node.dir, "SOUL.md"), "You help the members.");
        mkdirSync(join(node.dir, "knowledge"), { recursive: true });
        writeFileSync(join(node.dir, "knowledge/faq.md"), "# Refunds\nWithin 14 days.");
        writeFileSync(join(node.dir, ".env"), `DISCORD_BOT_TOKEN=${chat.token}`);
        const channel = { ...written.discord, apiRoot: chat.apiRoot, ...discord };
        node.configure({ ...written, database, timeZone, ...changes, discord: channel });
      }
    }
    async function reload(changes) {
      configure(changes);
      for (const { bot } of nodes) {
        const from = bot.log.length;
        bot.signal("SIGHUP");
        await bot.until(() => bot.log.slice(from).some(({ event }) => event === "reloaded"));
      }
    }
    async function say(place, from, text, mention = false) {
      const posts = rig.texts(place).length;
      chat.say(place, { from, text, mention });
      return chat.until(() => rig.texts(place)[posts]);
    }
    async function askInThread(from, text) {
      const place = { ...otherGroup, thread: rig.say(text, { from }, otherGroup) };
      const posts = () => chat.threads(otherGroup).some((it) => it.place.thread === place.thread);
      return { place, answer: await chat.until(() => posts() && rig.texts(place)[0]) };
    }
    async function output(node, ...args) {
      const { code, stdout, stderr } = await node.command(args);
      expect(code, stderr).toBe(0);
      return stdout.trim();
    }

    configure({ discord: { chats: [], admins: [] } });
    await a.start().started();
    await chat.until(chat.listening);
    const [code] = await Promise.all([output(b, "pair"), b.start().started()]);
    expect(await say({ chat: ada.id }, ada, code)).toMatch(/^You are an admin now/);
    expect(await say(group, ada, "/allow")).toMatch(/^I answer in this chat/);
    expect(await say(group, bob, "I live in Quokkaville", true)).toBe("Fine.");

    await reload();
    const { place: thread, answer } = await askInThread(bob, "Is Quokkaville far?");
    expect([answer, await say(thread, ada, "Ask Wombat")]).toEqual(["Fine.", "Fine."]);
    expect(await say(thread, bob, "/new")).toBe("Only an admin can do that.");
    chat.setRoles(bob, [moderators]);
    expect(await say(thread, bob, "/new")).toBe("Started a new session.");

    const cy = chat.person("Cy");
    const { tools } = lastRequest(rig);
    const use = (name, input) => [{ tool: tools.find((it) => it.endsWith(name)), input }];
    model.script(
      inOrder(
        use("search", { query: "refunded" }),
        use("handover", { reason: `Cy is late. @everyone <@${ada.id}>` }),
        "NO_REPLY",
        "Fine.",
      ),
    );
    const post = chat.thread(forum, { name: "Money back", by: cy });
    expect(await say(post, cy, "Can I get refunded?")).toContain("Please take over: Cy is late.");
    expect(JSON.stringify(lastRequest(rig))).toMatch(/faq\.md.*Refunds.*Within 14 days/);
    expect(chat.posts(post).map(chat.pinged)).toEqual([[moderators]]);
    chat.say(post, { from: cy, text: "Hello?", mention: true });
    expect(await say(post, bob, "/unmute")).toBe("I answer here again.");
    chat.say(post, { from: cy, text: "Thanks, Bob" });
    const logs = () => nodes.flatMap(({ bot }) => bot.log);
    await expect
      .poll(() => logs().some(({ msg }) => msg === "turn ended: silent"), { timeout: 60_000 })
      .toBe(true);
    expect([rig.texts(post).length, JSON.stringify(lastRequest(rig))]).toEqual([
      2,
      expect.stringMatching(/Hello\?.*Thanks, Bob/),
    ]);

    const store = postgres(database);
    onTestFinished(() => store.close());
    async function kept() {
      const journals = await Promise.all(
        (await store.list({ limit: 20 })).map((id) => store.read(id)),
      );
      return [JSON.stringify(journals), ...nodes.flatMap((node) => [...node.files("").values()])];
    }
    const holding = async (word) => (await kept()).filter((text) => text.includes(word)).length;
    // The journal, two transcripts and a memory file.
    await expect.poll(() => holding("Quokkaville"), { timeout: 60_000 }).toBeGreaterThanOrEqual(4);
    expect(await output(b, "forget", "--person", `discord:${bob.id}`)).toContain("3 conversations");
    await expect.poll(() => holding("Quokkaville"), { timeout: 60_000 }).toBe(0);
    expect(await holding("Wombat")).toBe(2);

    // The next model call passes this cap, and the model would go on for ever.
    const rows = JSON.parse(await output(a, "usage", "--json"));
    const usdPerDay = rows.reduce((sum, { costUsd }) => sum + costUsd, 1e-6);
    await reload({ limits: { usdPerDay } });
    const before = model.requests.length;
    const search = use("recall", { query: "anything" });
    const warned = () => rig.texts({ chat: ada.id }).some((text) => text.startsWith("80%"));
    // An instant model could answer before the CLI has told what its last call cost.
    model.script(inOrder(search, () => chat.until(warned).then(() => search)));
    const { place: last } = await askInThread(ada, "Search for ever");
    await chat.until(() => rig.texts(last).some((text) => SPENT.test(text)));
    const calls = model.requests.length;
    expect(calls - before).toBe(2);

    await a.bot.end("SIGKILL");
    // A question past the cap opens no thread.
    expect(await say(otherGroup, bob, "Anybody?", true)).toMatch(SPENT);
    await Promise.all([a.start().started(), b.bot.end()]);
    expect(await say({ chat: ada.id }, ada, "Hello?")).toMatch(SPENT);
    expect(model.requests).toHaveLength(calls);
  },
  300_000,
);
