import { startSlack } from "@turnkeeper/testkit";
import { describeChannel } from "@turnkeeper/testkit/contracts";
import { slack } from "./index.js";

describeChannel("slack", {
  start: startSlack,
  replies: "threads",
  supports: ["ten-buttons", "offers"],
  create: ({ appToken, apiRoot }, options) => slack({ ...options, appToken, apiRoot }),
});
