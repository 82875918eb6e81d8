// The configs of docs/agents.md, on the real agents. OpenCode is too large to install with the
// project, so it runs only where TURNKEEPER_OPENCODE has the path of its program.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { serveLoopback } from "../../../../packages/testkit/src/loopback.js";
import { startGeminiModel } from "./gemini-model.js";
import { occurrences, rigFor } from "./support.js";

const fromRoot = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

const documented = (name) =>
  [...readFileSync(fromRoot("docs/agents.md"), "utf8").matchAll(/```json\n(.*?)```/gs)]
    .map(([, json]) => JSON.parse(json).agents[name])
    .find(Boolean);

const AGENTS = {
  gemini: {
    program: fromRoot("apps/proof/node_modules/.bin/gemini"),
    tools: { shell: "run_shell_command", message: "mcp_chat_message" },
    command: "/about",
    async point(agent, { apiKey }, script) {
      const { url, close } = await startGeminiModel(apiKey, script);
      onTestFinished(close);
      Object.assign(agent.env, { GEMINI_API_KEY: apiKey, GOOGLE_GEMINI_BASE_URL: url });
    },
  },
  opencode: {
    program: process.env.TURNKEEPER_OPENCODE,
    tools: { shell: "bash", message: "chat_message" },
    command: "/init",
    point(agent, model, script) {
      // OpenCode also asks for a title, in a request without tools.
      model.script(({ tools, body }) => (tools.length > 0 ? script(body) : "A title"));
      agent.env.ANTHROPIC_API_KEY = model.apiKey;
      const provider = { anthropic: { options: { baseURL: `${model.url}/v1` } } };
      Object.assign(agent.files[".config/opencode/opencode.json"], { provider });
    },
  },
};

test.for(Object.keys(AGENTS))(
  "%s answers, asks, stops, resumes and forgets, with no claude and none of the bot's secrets",
  { timeout: 240_000 },
  async (name, { skip }) => {
    const { program, tools, command, point } = AGENTS[name];
    if (!program) skip("TURNKEEPER_OPENCODE is not set");
    const rig = await rigFor("telegram");
    const { chat, ada, group } = rig;
    const bodies: string[] = [];
    const moves = [];
    const agent = documented(name);
    await point(agent, rig.model, async (body) => {
      bodies.push(body);
      const move = moves.shift() ?? "Fine.";
      return typeof move === "function" ? move() : move;
    });
    // A request to any other host would arrive here, and go no further.
    const otherHosts: unknown[] = [];
    const proxy = await serveLoopback(({ url }, _, response) => {
      otherHosts.push(url);
      response.destroy();
    });
    proxy.server.on("connect", ({ url }, socket) => otherHosts.push(url) && socket.destroy());
    onTestFinished(proxy.close);
    Object.assign(agent.env, { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url });
    agent.command[0] = program;
    // Agents search the folders above their own for a project, its instructions and its `.env`.
    execFileSync("git", ["init", "--quiet"], { cwd: rig.dir });
    writeFileSync(join(rig.dir, ".env"), "BOT_SECRET=not-for-agents\n");
    for (const file of ["GEMINI.md", "AGENTS.md"])
      writeFileSync(join(rig.dir, file), "not-for-agents");
    const config = {
      systemPrompt: "You are Mo.",
      claude: { command: join(rig.dir, "no-claude") },
      agents: { [name]: agent },
      channel: { admins: [ada.id], chats: [{ id: group.chat, agent: name }] },
    };
    await rig.start(config);

    moves.push("A fine name.");
    expect(await rig.ask(`${command} is what I call my cat`)).toEqual(["A fine name."]);
    expect(bodies[0]).toMatch(/You are Mo\..*is what I call my cat/s);

    const input = { command: "printenv BOT_SECRET HOME | tr a-z A-Z", description: "Looks" };
    moves.push(
      [{ tool: tools.shell, input }],
      [{ tool: tools.message, input: { text: "Seen.", final: true } }],
    );
    const answered = rig.ask("Look around");
    const approval = await chat.until(() =>
      chat.posts(group).find(({ text }) => text.includes(input.command)),
    );
    await chat.press(approval, "Allow", ada);
    expect((await answered).at(-1)).toBe("Seen.");
    expect(bodies).toHaveLength(3);
    expect(bodies[2]).toContain(`/DATA/AGENTS/${name.toUpperCase()}/`);

    const thinking = new Promise((called) => moves.push(() => new Promise(called)));
    rig.say("Think hard");
    await thinking;
    chat.say(group, { from: ada, text: "/stop" });
    await chat.until(() => rig.texts().includes("Stopped."));
    await rig.bot.until(() => rig.logged("reply-ended") >= rig.logged("reply"));

    await rig.bot.end("SIGKILL");
    await rig.start(config);
    expect(await rig.ask("Who is my cat?")).toEqual(["Fine."]);
    // A recap would have the talk, but not the calls.
    expect(bodies.at(-1)).toContain(input.command);
    expect(occurrences(bodies.at(-1), "is what I call my cat")).toBe(1);
    expect(bodies.join()).not.toMatch(/not-for-agents/i);
    expect(otherHosts).toEqual([]);

    await rig.bot.end();
    expect(rig.files("agents")).not.toEqual([]);
    expect((await rig.command(["forget", rig.conversation()])).code).toBe(0);
    expect(rig.files("agents")).toEqual([]);
  },
);
