import { startDiscord } from "@turnkeeper/testkit";
import { describeChannel } from "@turnkeeper/testkit/contracts";
import { newClient } from "../test/scene.js";
import { discord } from "./index.js";

describeChannel("discord", {
  start: startDiscord,
  supports: ["silent", "ten-buttons", "quote-ids", "offers"],
  create: (chat, options) => discord(newClient(chat), options),
});
