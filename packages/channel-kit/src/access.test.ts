import { channelAccessSchema } from "@turnkeeper/core/adapter";
import { expect, it } from "vitest";
import { createAccess, withAccess } from "./index.js";

const lifecycle = { inbox: () => ({ allowed: () => new Set(["allowed"]) }), report() {} };
const create = () => createAccess(channelAccessSchema.parse({ chats: ["listed"] }), lifecycle);

it("lists the configured chats and those that were allowed from the chat", () => {
  const access = create();
  const places = ["listed", "allowed", "other"].map((chat) => ({ chat }));
  expect(places.map((place) => access.settings(place)?.id)).toEqual([
    "listed",
    "allowed",
    undefined,
  ]);
  expect(places.filter(access.configured)).toEqual([{ chat: "listed" }]);
  expect(access.ids()).toEqual(["listed", "allowed"]);
});

it("shows new lists on the channel, and keeps the old ones after a wrong call", () => {
  const access = create();
  const channel = withAccess(access, { settings: access.settings });
  channel.setAccess({ chats: ({ chat }) => chat === "new", admins: ["ada"], blocked: ["eve"] });
  expect(() => channel.setAccess({ chats: [], admin: [] })).toThrow("admin");
  expect(channel).toMatchObject({ chats: [], admins: ["ada"], blocked: ["eve"] });
  expect([access.isFunction(), channel.settings({ chat: "new" })?.id]).toEqual([true, "new"]);
  expect(channel.settings({ chat: "listed" })).toBeUndefined();
});
