import { checkSlack, slack } from "@turnkeeper/slack";
import { proxyDispatcher } from "./proxy.js";
import type { ChannelSection } from "./section.js";
import type { ChannelClient } from "./table.js";

export { slackManifest } from "@turnkeeper/slack";

type SlackSection = ChannelSection & { appToken: string; threads?: boolean | undefined };

export async function slackClient(section: SlackSection): Promise<ChannelClient> {
  const options = { ...section, dispatcher: await proxyDispatcher() };
  return { createChannel: () => slack(options), check: () => checkSlack(options) };
}
