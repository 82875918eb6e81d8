import { startDiscord } from "@turnkeeper/testkit";
import { describeChannel } from "@turnkeeper/testkit/contracts";
import { newClient } from "../test/scene.js";
import { discord } from "./index.js";

describeChannel("discord", {
  start: startDiscord,
  create: (chat, options) => discord(newClient(chat), options),
});
