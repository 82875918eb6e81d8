import { CHANNELS, type Platform } from "../channels/table.js";

export interface Answers {
  preset: keyof typeof PRESETS;
  channel: Platform;
  /** The project's folder, for `coding`. */
  workspace: string;
  /** Whether the sandbox works on this machine, for `coding`. */
  sandbox: boolean;
}

export const PRESETS = {
  assistant: "A personal assistant",
  coding: "Coding from a phone",
  community: "A bot for a community",
} as const;

export const PERSONA_FILE = "SOUL.md";
export const KNOWLEDGE_FOLDER = "knowledge";

export const PERSONAS: Readonly<Partial<Record<Answers["preset"], string>>> = {
  assistant: "You are my personal assistant. Answer briefly, in the language that I write in.\n",
  community:
    "You help the members of this community. Answer briefly, and say so when you do not know.\n",
};

const assistant = (): string => `  "claude": {
    "model": "sonnet",
    // A search runs at once. Fetching a page asks you first, since a URL can carry private text out.
    "tools": ["WebSearch", "WebFetch"],
    "allowedTools": ["WebSearch"],
  },

  // Each chat has a folder under dataDir for its lists, its notes and the files that you send.
  "notes": true,

  // Who the bot is, and how it talks.
  "systemPromptFile": "./${PERSONA_FILE}",

  // Reminders and dates follow this zone, until a chat chooses another with /timezone.
  "timeZone": ${JSON.stringify(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC")},

  // Voice notes need a local program, or a service and the name of one of its speech-to-text models.
  // "transcribe": { "url": "https://api.openai.com/v1", "model": "MODEL", "key": "\${OPENAI_API_KEY}" },

  // Without this, a session ends only on /new. Facts and reminders outlast it.
  // "session": { "dailyAt": "04:00" },`;

const coding = ({ workspace, sandbox }: Answers): string => `  "claude": {
    "model": "sonnet",
    "profiles": {
      "project": {
        // Claude Code works in this folder, and asks in the chat before an edit.
        "workspace": ${JSON.stringify(workspace.replaceAll("${", () => "$${"))},
        // Calls that need no approval.
        // "allowedTools": ["Bash(npm test *)"],
        // Calls that are always refused.
        // "deniedTools": ["Read(./.env)"],
        // In the sandbox, a command runs unasked, and reads only the workspace and the system's
        // programs. { "read": [], "write": [], "hosts": [] } adds to that. Without it, commands ask.
        "sandbox": ${sandbox},
      },
    },
  },

  // The profile of each chat that names no other. Only admins can start a turn in a workspace.
  "profile": "project",

  // How long an approval or a question waits for you.
  "limits": { "approvalSeconds": 3600 },`;

const community = (): string => `  "claude": { "model": "sonnet" },

  // Who the bot is. Members can get it to repeat this.
  "systemPromptFile": "./${PERSONA_FILE}",

  // The Markdown and text files that the bot searches for answers. Members can get it to repeat them.
  "knowledge": "./${KNOWLEDGE_FOLDER}",

  // Past a cap, no model is called until the next day.
  "limits": { "usdPerDay": 5, "usdPerSenderPerDay": 0.5, "turnsPerMinute": 6 },

  // Group messages that do not address the bot: "context" keeps them for the next turn,
  // "room_event" lets the model decide whether to speak, and "ignore" drops them.
  "unaddressed": "context",

  // A long session makes each turn dearer.
  "session": { "idleMinutes": 240 },

  // What was said is erased after this many days.
  "retentionDays": 90,`;

const tokenLines = (channel: Platform): string =>
  Object.entries(CHANNELS[channel].tokens)
    .map(([key, { variable, hint }]) => `    // ${hint}\n    "${key}": "\${${variable}}",`)
    .join("\n");

export const configText = (
  answers: Answers,
): string => `// Turnkeeper's config. Paths start from this file, and \${NAME} is read from the environment
// or from the .env file beside it. A bot can have a section for each chat platform.
{
  "${answers.channel}": {
${tokenLines(answers.channel)}
    // Both may stay empty: \`turnkeeper pair\` makes you an admin, and an admin's /allow lists a chat.
    "chats": [],
    "admins": [],
  },

${{ assistant, coding, community }[answers.preset](answers)}

  // The journal, the memory files, the notes and the CLI's sessions.
  "dataDir": "./data",
}
`;
