import { randomUUID } from "node:crypto";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface, type Interface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import type { Button, Channel, Delivery, Inbox, SendOutcome } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";

const PLACE = { chat: "you" };
const YOU = { id: "you", name: "You" };

/** Removes control characters, so that the model's text cannot control the terminal. */
const printable = (text: string): string =>
  stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");

/** Saves into a new folder, so that the model's file name cannot replace a file. Returns the line to print. */
async function save({ name, data }: NonNullable<Delivery["file"]>): Promise<string> {
  try {
    const path = join(await mkdtemp(join(tmpdir(), "turnkeeper-")), basename(name));
    await writeFile(path, data);
    return `Saved ${path}`;
  } catch (error) {
    return `${name} could not be saved: ${describeError(error)}`;
  }
}

export interface Terminal extends Channel {
  /** Reads lines until the input ends. The next line is read once `afterLine` has resolved. */
  readLines(afterLine: (awaitsButton: () => boolean) => Promise<void>): Promise<void>;
}

/** A direct chat on stdin and stdout. A button is pressed by typing its number or label. */
export function terminal(): Terminal {
  let inbox: Inbox | undefined;
  let lines: Interface | undefined;
  let buttons: readonly Button[] = [];

  async function handleLine(text: string): Promise<void> {
    const shown = buttons;
    const typed = text.trim().toLowerCase();
    const button =
      shown.find(({ label }) => label.toLowerCase() === typed) ??
      shown.find((_, index) => `${index + 1}` === typed);
    if (button && inbox) {
      const { accepted, text } = await inbox.press(PLACE, YOU, button.value);
      // A question with several answers stays open, and the next one may have come already.
      if (accepted && buttons === shown) buttons = [];
      console.log(printable(text));
      return;
    }
    const message = { id: randomUUID(), sender: YOU, text, sentAt: Date.now(), direct: true };
    await inbox?.receive(PLACE, { ...message, callsBot: true, fromBot: false });
  }

  return {
    platform: "terminal",
    admins: [YOU.id],
    idempotent: false,
    maxFileBytes: 50_000_000,
    settings: ({ chat }) => ({ id: chat }),
    async listen(connect): Promise<void> {
      inbox = await connect({ id: "local", handle: "bot" });
    },
    async readLines(afterLine): Promise<void> {
      lines = createInterface({
        input: process.stdin,
        output: process.stdout,
        terminal: Boolean(process.stdin.isTTY),
      });
      if (lines.terminal) lines.prompt();
      for await (const line of lines) {
        if (/^\/(exit|quit)\s*$/.test(line)) break;
        if (line.trim() === "" && lines.terminal) lines.prompt();
        await handleLine(line);
        await afterLine(() => buttons.length > 0);
      }
      lines.close();
      lines = undefined;
    },
    async stop(): Promise<void> {
      lines?.close();
    },
    render: (markdown) => (markdown.trim() === "" ? [] : [{ text: printable(markdown) }]),
    async send(delivery: Delivery): Promise<SendOutcome> {
      const { part, file, silent } = delivery;
      if (delivery.buttons || !silent) buttons = delivery.buttons ?? [];
      const text = file ? await save(file) : part.text;
      const choices = (delivery.buttons ?? []).map(({ label }, at) => `  ${at + 1}. ${label}\n`);
      const offer = choices.length > 0 ? `\n${choices.join("")}Type a number.` : "";
      if (lines?.terminal) process.stdout.write("\r\x1b[K");
      console.log(printable(text + offer));
      if (lines?.terminal) lines.prompt(true);
      return { outcome: "sent", id: delivery.key };
    },
    typing: async () => {},
    download: () => Promise.reject(new Error("The terminal has no attachments.")),
  };
}
