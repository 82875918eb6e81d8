import { startTelegram } from "@turnkeeper/testkit";
import { describeChannel } from "@turnkeeper/testkit/contracts";
import { Bot } from "grammy";
import { telegram } from "./index.js";

describeChannel("telegram", {
  start: () => startTelegram(),
  create: ({ apiRoot }, { token, ...access }) =>
    telegram(new Bot(token, { client: { apiRoot } }), { ...access, receive: "poll" }),
  supports: ["silent", "ten-buttons", "quote-ids", "offers"],
});
