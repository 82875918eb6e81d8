/** The bot token's scopes, each with what the bot needs it for. */
export const SCOPES: Readonly<Record<string, string>> = {
  "chat:write": "post",
  "channels:history": "read public channels",
  "groups:history": "read private channels",
  "im:history": "read direct messages",
  "mpim:history": "read group messages",
  "channels:read": "look up public channels",
  "groups:read": "look up private channels",
  "im:read": "look up direct chats",
  "mpim:read": "look up group messages",
  "im:write": "open a direct chat",
  "users:read": "learn people's names",
  "files:read": "download files",
  "files:write": "send files",
  commands: "take its slash command",
};

/** A mention also comes as one of the `message` events, so `app_mention` is not needed. */
const EVENTS = [
  "message.channels",
  "message.groups",
  "message.im",
  "message.mpim",
  "channel_deleted",
  "group_deleted",
];

/** The manifest from which Slack creates an app with all that the channel needs. Save it as JSON. */
export function slackManifest(): object {
  return {
    display_information: { name: "Turnkeeper" },
    features: {
      bot_user: { display_name: "turnkeeper", always_online: true },
      app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      // Slack has its own /status and /mute, so the chat commands share one name.
      slash_commands: [
        {
          command: "/turnkeeper",
          description: "Give the bot a command. In a thread, type !help.",
          usage_hint: "help",
          should_escape: true,
        },
      ],
    },
    oauth_config: { scopes: { bot: Object.keys(SCOPES) } },
    settings: {
      event_subscriptions: { bot_events: EVENTS },
      interactivity: { is_enabled: true },
      socket_mode_enabled: true,
      token_rotation_enabled: false,
    },
  };
}
