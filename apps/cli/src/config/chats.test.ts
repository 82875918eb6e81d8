import { expect, test } from "vitest";
import { agentsInUse } from "./chats.js";
import { configSchema } from "./schema.js";

const telegram = { token: "1:a", chats: [{ id: 5, agent: "other" }] };
const discord = { token: "c" };

test.each([
  ["every listed chat names another", { telegram }, ["other"]],
  ["a second channel has only paired chats", { telegram, discord }, ["claude", "other"]],
  ["the default is another", { telegram, discord, agent: "other" }, ["other"]],
  ["the channels are not read", {}, ["claude"]],
])("the agents that a start needs, when %s", (_, keys, needed) => {
  const config = configSchema.parse({ agents: { other: { command: ["other"] } }, ...keys });
  expect([...agentsInUse(config)].sort()).toEqual(needed);
});
