import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { PLATFORMS, sectionFor } from "../rig.js";
import { createNode } from "../soak/node.js";
import { held, inOrder, lastRequest, never, occurrences, rigFor } from "./support.js";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

const logged = (node, event) => node.bot.log.filter((line) => line.event === event).length;

describe.runIf(postgresForTests("the tests of several nodes"))("two nodes", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.close());

  async function cluster(platform) {
    const rig = await rigFor(platform);
    const database = await server.createDatabase();
    const [a, b] = ["a", "b"].map((name) => createNode(rig.dir, name, rig.model));
    onTestFinished(() => Promise.all([a.close(), b.close()]).then(() => {}));
    const configure = (node, { channel, ...config } = {}) =>
      node.configure({
        database,
        [platform]: { ...sectionFor(rig.chat), chats: [rig.group.chat], ...channel },
        ...config,
      });
    return {
      rig,
      a,
      b,
      configure,
      async start(node, config) {
        configure(node, config);
        await node.start().started();
        await rig.chat.until(rig.chat.listening);
      },
      /** Waits until `node` has recorded that the answer is out, and gives the model's request. */
      async ask(node, text, answer) {
        const before = logged(node, "reply-ended");
        rig.model.script(() => answer);
        rig.say(text);
        await rig.chat.until(() => rig.texts().includes(answer));
        expect(lastRequest(rig).credential).toBe(node.credential);
        await node.bot.until(() => logged(node, "reply-ended") > before);
        return lastRequest(rig);
      },
      /** Starts a turn, and waits until the model has it. */
      async begin(text, ...replies) {
        const before = rig.model.requests.length;
        rig.model.script(inOrder(...replies));
        rig.say(text);
        return rig.model.until(() => rig.model.requests[before]);
      },
    };
  }

  test.each(PLATFORMS)(
    "on %s, one takes over the other's turn and its receiving, and the other later catches up",
    async (platform) => {
      const { rig, a, b, start, ask, begin } = await cluster(platform);
      await start(a);
      const first = await ask(a, "I am from Oslo", "Noted, Oslo.");
      await start(b);

      const cut = await begin("I own a kayak", never, "Noted, a kayak.", "Noted, a cat.");
      expect(cut.credential).toBe(a.credential);
      await a.bot.end("SIGKILL");
      // A message of Ada's own could steer the continued turn, and so would have no turn of its own.
      rig.say("I own a cat", { from: rig.bob });
      await b.bot.until(() => logged(b, "reply-ended") === 2);
      expect(rig.texts()).toEqual(["Noted, Oslo.", "Noted, a kayak.", "Noted, a cat."]);
      const [rerun, next] = rig.model.requests.slice(2);
      expect([rerun.credential, next.credential]).toEqual([b.credential, b.credential]);
      expect(rerun.input).toMatch(/from Oslo.*Noted, Oslo.*a kayak.*interrupted/s);
      expect(next.input).toContain("I own a cat");
      expect(next.sessionId).toBe(rerun.sessionId);

      await Promise.all([start(a), b.bot.end()]);
      const back = await ask(a, "What do I own?", "Two things.");
      expect(back.sessionId).toBe(first.sessionId);
      expect(back.input).toMatch(/Noted, a kayak.*Noted, a cat.*What do I own/s);
      for (const line of ["from Oslo", "Noted, Oslo", "I own a cat", "Noted, a cat"])
        expect(occurrences(back.history, line), line).toBe(1);
      expect(rig.texts()).toHaveLength(4);
    },
  );

  test("a file that one node stored is sent by the other, once", async () => {
    const { rig, a, b, start, begin } = await cluster("telegram");
    await start(a);
    const killed = new Promise((resolve) =>
      rig.chat.sabotage(async () => {
        resolve(await a.bot.end("SIGKILL"));
        return { type: "lost-request" };
      }),
    );
    const input = { text: "Here.", final: true, files: [{ name: "a.csv", text: "1,2" }] };
    // A rerun gets no answer, so the bytes can come only from the database.
    await begin("the figures?", [{ tool: "mcp__chat__message", input }], never);
    await killed;
    rig.chat.sabotage(undefined);
    expect(rig.chat.posts()).toEqual([]);

    await start(b);
    // The text and the file are a reply each.
    await b.bot.until(() => logged(b, "reply-ended") === 2);
    const files = rig.chat.posts().flatMap(({ file }) => file ?? []);
    expect(files.map(({ name, data }) => [name, String(Buffer.from(data))])).toEqual([
      ["a.csv", "1,2"],
    ]);
  });

  test("a webhook may land on either node, and /stop and a button reach the turn", async () => {
    const { rig, a, b, start, ask, begin } = await cluster("telegram");
    const ports = new Map([
      [a, await freePort()],
      [b, await freePort()],
    ]);
    let landsOn = a;
    const balancer = createServer((incoming, response) => {
      const { method, headers, url: path } = incoming;
      const target = { host: "127.0.0.1", port: ports.get(landsOn), method, headers, path };
      const passed = request(target, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode)),
      );
      incoming.pipe(passed.on("error", () => response.destroy()));
    });
    const url = `http://127.0.0.1:${await listen(balancer)}/hook`;
    onTestFinished(() => void balancer.close().closeAllConnections());
    const config = (node) => ({
      claude: { tools: ["Bash"] },
      channel: { admins: [rig.ada.id], webhook: { url, secret: "made-up", port: ports.get(node) } },
    });
    await start(a, config(a));
    await ask(a, "one", "First.");
    await start(b, config(b));

    landsOn = b;
    await ask(a, "two", "Second.");
    const hanging = await begin("three", never);
    rig.chat.say(rig.group, { from: rig.ada, text: "/stop" });
    await rig.chat.until(() => rig.texts().includes("Stopped."));
    await expect.poll(() => hanging.signal.aborted, { timeout: 60_000 }).toBe(true);

    const file = join(rig.dir, "allowed");
    await begin("four", [{ tool: "Bash", input: { command: `touch ${file}` } }], "Done.");
    const question = await rig.chat.until(() => rig.chat.posts().find((it) => it.buttons.length));
    expect(existsSync(file)).toBe(false);
    expect(await rig.chat.press(question, "Allow", rig.ada)).toBe("Allowed.");
    await rig.chat.until(() => rig.texts().includes("Done."));
    expect(existsSync(file)).toBe(true);

    await b.bot.until(() => logged(b, "pressed"));
    const events = ["message", "command", "pressed", "run-started"];
    expect(events.map((event) => logged(a, event))).toEqual([1, 0, 0, 4]);
    expect(events.map((event) => logged(b, event))).toEqual([3, 1, 1, 0]);
  });

  test("SIGTERM lets a turn finish and hands over the rest; forget reaches both disks", async () => {
    const { rig, a, b, configure, start, ask, begin } = await cluster("discord");
    async function endSession(node) {
      const before = logged(node, "reply-ended");
      rig.chat.say(rig.group, { from: rig.ada, text: "/new" });
      await node.bot.until(() => logged(node, "reply-ended") > before && logged(node, "hook-ran"));
    }
    await start(a, { shutdownSeconds: 100 });
    await ask(a, "secret one", "First.");
    await endSession(a);
    await start(b);

    const { reply, release } = held();
    await begin("secret two", reply, "Third.");
    const exited = a.bot.end("SIGTERM");
    await a.bot.until(() => logged(a, "stopping"));
    rig.say("secret three");
    await b.bot.until(() => logged(b, "message"));
    release("Second.");
    expect((await exited).code).toBe(0);
    await b.bot.until(() => logged(b, "reply-ended"));
    expect(rig.texts().slice(2)).toEqual(["Second.", "Third."]);
    const askers = rig.model.requests.map(({ credential }) => credential);
    expect(askers).toEqual([a, a, b].map(({ credential }) => credential));
    expect(lastRequest(rig).history).toMatch(/secret two.*Second\..*secret three/s);
    await endSession(b);

    const keepers = (node) =>
      ["memory", "claude"].filter((folder) =>
        [...node.files(folder).values()].some((text) => text.includes("secret")),
      );
    await expect
      .poll(() => [a, b].flatMap(keepers), { timeout: 60_000 })
      .toEqual(["memory", "claude", "memory", "claude"]);
    // From a third machine, while one node runs and the other is down.
    const elsewhere = createNode(rig.dir, "elsewhere", rig.model);
    configure(elsewhere);
    expect(await elsewhere.command(["forget", rig.conversation()])).toMatchObject({ code: 0 });
    await expect.poll(() => keepers(b), { timeout: 60_000 }).toEqual([]);
    expect(keepers(a)).toHaveLength(2);
    await start(a);
    await expect.poll(() => keepers(a), { timeout: 60_000 }).toEqual([]);
  });

  test("migrate keeps a conversation and its session", async () => {
    const { rig, a, b, configure, start, ask } = await cluster("telegram");
    await start(a, { database: undefined });
    const before = await ask(a, "I am from Oslo", "Noted, Oslo.");
    await a.bot.end();

    configure(a);
    const { code, stdout } = await a.command(["migrate"]);
    expect([code, stdout]).toEqual([0, expect.stringContaining("copied: 1")]);
    await start(a);
    const after = await ask(a, "I own a kayak", "Noted, a kayak.");
    expect(after.sessionId).toBe(before.sessionId);
    expect(after.history).toContain("Noted, Oslo.");
    expect(after.input).not.toContain("Oslo");

    await Promise.all([start(b), a.bot.end()]);
    const elsewhere = await ask(b, "Where am I from?", "Oslo.");
    expect(elsewhere.input).toMatch(/from Oslo.*Noted, Oslo.*a kayak.*Noted, a kayak/s);
    expect(rig.texts()).toEqual(["Noted, Oslo.", "Noted, a kayak.", "Oslo."]);
  });
});
