import { startSlack } from "@turnkeeper/testkit";
import { expect, it, onTestFinished } from "vitest";
import { checkSlack, slack, slackManifest } from "../index.js";

const { bot: SCOPES } = slackManifest().oauth_config.scopes;

async function workspace(scopes) {
  const chat = await startSlack({ scopes });
  onTestFinished(chat.close);
  const { token, appToken, apiRoot } = chat;
  return { chat, options: { token, appToken, apiRoot, chats: [] } };
}

it("passes an app with the manifest's scopes, and names each fault", async () => {
  const { chat, options } = await workspace(SCOPES);
  const [ada, group, left] = [chat.person("Ada"), chat.group(), chat.group()];
  chat.kick(left);
  const chats = [group.chat, ada.id, left.chat, "C0NONE"];
  const checks = await checkSlack({ ...options, chats, admins: [ada.id, chat.bot.id, "U0NONE"] });
  expect(checks).toHaveLength(10);
  expect(checks.filter(({ ok }) => !ok).map(({ check, detail }) => `${check}: ${detail}`)).toEqual([
    expect.stringMatching(`chat ${left.chat}: .*/invite`),
    expect.stringMatching("chat C0NONE: .*Check the id"),
    expect.stringMatching(`admin ${chat.bot.id}: .*a bot's id`),
    expect.stringMatching("admin U0NONE: .*Check the member id"),
  ]);
});

it("names a missing scope and a wrong app token", async () => {
  const { options } = await workspace(SCOPES.filter((scope) => scope !== "files:read"));
  const wrong = { ...options, appToken: "xapp-wrong" };
  expect(await checkSlack(wrong)).toMatchObject([
    { ok: true },
    { ok: false, detail: expect.stringContaining("connections:write") },
    { ok: false, detail: expect.stringContaining("lacks files:read (to download files).") },
  ]);
  await expect(slack(wrong).listen()).rejects.toThrow("appToken");
  await expect(slack({ ...options, token: "xoxb-wrong" }).listen()).rejects.toThrow("revoked");
});

it.each([
  [{ token: "xapp-1" }, "xoxb-"],
  [{ appToken: "xoxb-1" }, "xapp-"],
  [{ chats: ["#general"] }, "channel's id"],
  [{ chats: ["D0123"] }, "member id"],
  [{ admins: ["S0123"] }, "only in handover"],
])("refuses %o", (given, remedy) => {
  const options = { token: "xoxb-1", appToken: "xapp-1", apiRoot: "http://127.0.0.1:1", chats: [] };
  expect(() => slack({ ...options, ...given })).toThrow(remedy);
});
