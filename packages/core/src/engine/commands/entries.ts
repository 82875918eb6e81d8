import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { commandSchema } from "../kernel/command.js";
import { type EntriesOf, entry, NO_WORDS, nameless } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

export const entries = [
  entry(
    "command",
    { id: z.string(), sender: senderSchema, command: commandSchema },
    (entry, { person, messages }) =>
      entry.sender.id === person || messages?.has(entry.id)
        ? { ...entry, sender: nameless(entry.sender), command: { ...entry.command, argument: "" } }
        : entry,
  ),
  entry("model-set", { model: z.string().optional(), agent: z.string().optional() }, NO_WORDS),
];
export type CommandEntry = EntriesOf<typeof entries>;

export const log: Logs<CommandEntry> = {
  command: ({ command: { name }, sender }) =>
    line("info", `command: /${name}`, { command: name, sender: sender.id }),
};
