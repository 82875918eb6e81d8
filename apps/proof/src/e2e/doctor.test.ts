import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rigFor } from "./support.js";

const MCP_SERVER = `
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = method === "initialize"
    ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "w", version: "1" } }
    : { tools: [{ name: "forecast", inputSchema: { type: "object" } }] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;

test("doctor tries the key and each MCP server, and calls no model", async () => {
  const rig = await rigFor("telegram");
  const script = join(rig.dir, "weather.cjs");
  writeFileSync(script, MCP_SERVER);
  const mcpServers = {
    weather: { command: process.execPath, args: [script] },
    calendar: { command: "no-such-program" },
  };
  rig.configure({
    claude: { mcpServers, env: { ANTHROPIC_API_KEY: "sk-ant-revoked-key" } },
    channel: { admins: [rig.ada.id, "999", rig.group.chat, rig.chat.bot.id] },
  });
  const { stdout, code } = await rig.command(["doctor"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/FAIL +API key +http:\/\/127.* refuses the key.*ANTHROPIC_API_KEY/);
  expect(stdout).toMatch(/ok +MCP server weather .*forecast/);
  expect(stdout).toMatch(/FAIL +MCP server calendar .*not found.*no-such-program/);
  expect(stdout.match(/^\w+(?= +Telegram admin)/gm)).toEqual(["ok", "FAIL", "FAIL", "FAIL"]);
  expect(stdout).not.toContain("revoked-key");
  expect(rig.model.requests).toEqual([]);
});

test("doctor tells Discord's people and roles from other ids", async () => {
  const rig = await rigFor("discord");
  const admins = [rig.ada.id, rig.chat.role("Mods"), "999", rig.group.chat, rig.chat.bot.id];
  rig.configure({ channel: { admins } });
  const { stdout } = await rig.command(["doctor"]);
  expect(stdout).toMatch(/ok +API key +http:\/\/127.* accepts it/);
  expect(stdout.match(/^\w+(?= +Discord admin)/gm)).toEqual(["ok", "ok", "FAIL", "FAIL", "FAIL"]);
});

test("doctor goes on past a channel whose tokens are swapped", async () => {
  const rig = await rigFor("slack");
  rig.configure({ channel: { token: rig.chat.appToken, appToken: rig.chat.token } });
  const { code, stdout } = await rig.command(["doctor"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/ok +data folder.+FAIL +Slack settings .+starts with xoxb-/s);
  expect(stdout).not.toContain(rig.chat.token);
});
