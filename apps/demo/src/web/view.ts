// What the server tells the page. The page's script shares this file, so it holds only types.

export type Platform = "telegram" | "discord";
export type BotState = "starting" | "running" | "down";
export type StepName =
  | "remember"
  | "transcript"
  | "old-lines"
  | "private"
  | "server-error"
  | "kill"
  | "reminder"
  | "record"
  | "payment"
  | "steering"
  | "bill";

export interface ChatLine {
  from: "Ada" | "bot";
  text: string;
  /** The bot's handle, if the message starts by mentioning it. */
  mention?: string | undefined;
  /** The platform's id of the message. What a late press is told has none. */
  id?: string;
  buttons?: string[];
  file?: { name: string; text: string } | undefined;
}

export interface MemoryFile {
  name: string;
  session: number;
  text: string;
  /** The messages that the platform has for this session, and those that the file has. */
  inChat: number;
  inFile: number;
  /** The session's posts that a memory file does not keep. */
  leftOut: { kind: "approval" | "notice"; text: string }[];
}

/** The latest request that the scripted model got for a chat. */
export interface RequestView {
  lines: TraceLine[];
  bytes: number;
  /** The system prompt and the messages, as they arrived. */
  text: string;
}

export interface TraceLine {
  label: string;
  text: string;
  tone: "plain" | "faint" | "good" | "warn" | "trouble";
}

export interface TraceTurn {
  title: string;
  about: string;
  lines: TraceLine[];
}

export interface RoomView {
  platform: Platform;
  name: string;
  chat: ChatLine[];
  trace: TraceTurn[];
  request: RequestView | undefined;
  memory: MemoryFile[];
}

export interface StepResult {
  state: "running" | "held" | "failed" | "untested";
  text: string;
  chart?: string[];
}

export interface View {
  scripted: boolean;
  bot: { state: BotState; pid: number | undefined };
  rooms: RoomView[];
  /** The invoice of each payment. */
  ledger: readonly number[];
  steps: Partial<Record<StepName, StepResult>>;
}

export type Action =
  | { type: "say"; platform: Platform; text: string }
  | { type: "press"; platform: Platform; post: string; label: string }
  | { type: "step"; name: StepName };
