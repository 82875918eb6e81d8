import { expect, test } from "vitest";
import { withAbsolutePaths } from "./paths.js";
import { planReload } from "./reload.js";
import { configSchema } from "./schema.js";

const config = (keys = {}) =>
  withAbsolutePaths("/bot/bot.json", configSchema.parse({ telegram: { token: "1:a" }, ...keys }));

test("lists and settings change at once, and each key that cannot is named and kept", () => {
  const fresh = config({
    dataDir: "other",
    limits: { usdPerDay: 1 },
    claude: { model: "opus" },
    telegram: { token: "1:b", admins: [7], blocked: [8] },
    discord: { token: "c" },
  });
  const plan = planReload(config(), fresh);
  expect(plan.needRestart).toEqual(["dataDir", "claude.model", "telegram.token", "discord"]);
  expect(plan.config).toMatchObject({
    dataDir: "/bot/data",
    limits: { usdPerDay: 1 },
    telegram: { token: "1:a", admins: ["7"], blocked: ["8"] },
    discord: undefined,
  });
  expect(planReload(config(), config()).needRestart).toEqual([]);
});

test("a chat is not moved to a profile that the running CLI lacks", () => {
  const telegram = { token: "1:a", chats: [{ id: 5, profile: "shop" }] };
  const fresh = config({ claude: { profiles: { shop: {} } }, telegram });
  expect(() => planReload(config(), fresh)).toThrow("needs a restart");
});

test("a cap is refused only once a chat has an agent whose cost is unknown", () => {
  const keys = { agents: { other: { command: ["other"] } }, limits: { usdPerDay: 1 } };
  expect(planReload(config(keys), config(keys)).needRestart).toEqual([]);
  const telegram = { token: "1:a", chats: [{ id: 5, agent: "other" }] };
  for (const use of [{ telegram }, { agent: "other" }])
    expect(() => planReload(config(keys), config({ ...keys, ...use }))).toThrow(/cost.*"other"/);
});
