// What the server tells the page. The page's script shares this file, so it holds only types.

export type Platform = "telegram" | "discord";
export type BotState = "starting" | "running" | "down";
export type StepName =
  "remember" | "private" | "server-error" | "transcript" | "kill" | "reminder" | "record";

export interface ChatLine {
  from: "Ada" | "bot";
  text: string;
  /** The bot's handle, if the message starts by mentioning it. */
  mention?: string | undefined;
  /** The id of the bot's post. */
  post?: string;
  buttons?: string[];
  file?: { name: string; text: string } | undefined;
}

export interface MemoryFile {
  path: string;
  text: string;
}

export interface TraceLine {
  label: string;
  text: string;
  tone: "plain" | "good" | "warn" | "trouble";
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
  memory: MemoryFile | undefined;
}

export interface StepResult {
  state: "running" | "held" | "failed" | "untested";
  text: string;
}

export interface View {
  scripted: boolean;
  bot: { state: BotState; pid: number | undefined };
  rooms: RoomView[];
  steps: Partial<Record<StepName, StepResult>>;
}

export type Action =
  | { type: "say"; platform: Platform; text: string }
  | { type: "press"; platform: Platform; post: string; label: string }
  | { type: "step"; name: StepName };
