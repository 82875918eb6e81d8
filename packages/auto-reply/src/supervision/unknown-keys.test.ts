import { sqliteInMemory } from "@turnkeeper/sqlite";
import { scriptedRunner } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import {
  createAutoReply,
  explainConversation,
  listConversations,
  sendTo,
  usageReport,
} from "../index.js";
import { autoReplyOptionsSchema } from "../options.js";

function openStore() {
  const database = sqliteInMemory();
  onTestFinished(() => database.dispose());
  return database.open();
}

const create = (options) =>
  createAutoReply({ runner: scriptedRunner(() => ""), store: openStore(), ...options });

test("a tool with a misspelt key is refused, and the key is named", () => {
  const tool = { name: "refund", description: "Refunds.", input: z.object({}), run: () => "" };
  expect(() => create({ tools: [tool] })).not.toThrow();
  expect(() => create({ tools: [{ ...tool, needsAproval: true }] })).toThrow(/needsAproval/);
});

const GROUPS = Object.entries(autoReplyOptionsSchema.shape)
  .filter(([, schema]) => schema.unwrap?.() instanceof z.ZodObject)
  .map(([name]) => name);

test("every group of options refuses an unknown key", () => {
  expect(GROUPS).toEqual(expect.arrayContaining(["limits", "notices", "replies", "session"]));
  expect(() => create({ misspelt: 1 })).toThrow(/misspelt/);
  for (const group of GROUPS)
    expect(() => create({ [group]: { misspelt: 1 } })).toThrow(/misspelt/);
});

test.each([
  ["listConversations", (store, options) => listConversations(store, options)],
  ["explainConversation", (store, options) => explainConversation(store, "a:b:c", options)],
  ["usageReport", (store, options) => usageReport(store, options)],
  ["sendTo", (store, options) => sendTo(store, "a:b:c", { text: "Hi", key: "k", ...options })],
])("%s refuses an unknown key", async (_, call) => {
  await expect(call(openStore(), { misspelt: 1 })).rejects.toThrow(/misspelt/);
});
