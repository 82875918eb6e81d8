import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pinnedClaude, startCommand } from "@turnkeeper/testkit";
import { expect, test } from "vitest";
import { MAIN } from "../rig.js";
import { inOrder, lastRequest, rigFor } from "./support.js";

const page = readFileSync(new URL("../../../../docs/assistant.md", import.meta.url), "utf8");

/** The page's own config, pointed at the stand-ins. */
function configure({ dir, model, chat, ada }) {
  const [, text] = /<!-- tested -->\n```json\n(.*?)```/s.exec(page);
  const config = JSON.parse(text.replaceAll('"4242"', JSON.stringify(ada.id)));
  Object.assign(config.claude, pinnedClaude(model, dir));
  config.telegram.apiRoot = chat.apiRoot;
  config.log = { level: "debug" };
  writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify(config));
  writeFileSync(join(dir, ".env"), `TELEGRAM_BOT_TOKEN=${chat.token}\n`);
  writeFileSync(join(dir, "SOUL.md"), "You are Jeeves.\n");
}

test("the assistant of the manual keeps a fact and a reminder through /new and a kill", async ({
  onTestFinished,
}) => {
  const rig = await rigFor("telegram");
  const { chat, model, ada } = rig;
  const direct = { chat: ada.id };
  async function start() {
    const bot = startCommand(MAIN, ["run"], { cwd: rig.dir });
    onTestFinished(() => bot.end("SIGKILL"));
    await bot.started();
    return bot;
  }
  const posted = (part) => chat.until(() => rig.texts(direct).find((text) => text.includes(part)));
  const say = (text) => chat.say(direct, { from: ada, text });
  const isQuiet = ({ log }) =>
    log.findLast(({ event }) => event.startsWith("reply"))?.event === "reply-ended";

  configure(rig);
  const first = await start();
  const remind = (ms) => ({ at: new Date(Date.now() + ms).toISOString(), post: "Tea is ready" });
  model.script(
    inOrder(
      [{ tool: "mcp__chat__remember", input: { text: "Ada is vegan" } }],
      () => [{ tool: "mcp__chat__schedule", input: remind(4000) }],
      "Noted.",
    ),
  );
  say("I am vegan. Remind me of my tea.");
  await posted("Noted.");
  expect(lastRequest(rig).toolResults).toEqual([expect.stringContaining("(Europe/Oslo)")]);
  expect(model.requests[0].system).toContain("Jeeves");
  expect(Buffer.byteLength(model.requests[0].body)).toBeLessThan(6000);
  say("/new");
  await posted("new session");
  await first.until(() => isQuiet(first));
  await first.end("SIGKILL");

  const second = await start();
  await posted("Tea is ready");
  model.script(() => "Lentils.");
  say("What shall I cook?");
  await posted("Lentils.");
  expect(lastRequest(rig).history).toContain("Ada is vegan");
  expect(lastRequest(rig).history).not.toContain("Remind me");
  say("/schedules");
  expect(await posted("/schedules cancel")).toContain("0 8 * * 1-5");
  await second.end();
  expect(rig.texts(direct).filter((text) => text.includes("Tea is ready"))).toHaveLength(1);
});
