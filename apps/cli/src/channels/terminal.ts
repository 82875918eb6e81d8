import { randomUUID } from "node:crypto";
import { createInterface, type Interface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import type { Button, Channel, Delivery, Inbox, SendOutcome } from "@turnkeeper/core";

const PLACE = { chat: "you" };
const YOU = { id: "you", name: "You" };

/** The model's text must not be able to drive the terminal. */
const printable = (text: string): string =>
  stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");

export interface Terminal extends Channel {
  /** Reads lines until the input ends. `afterLine` may hold the next one back. */
  converse(afterLine: (awaitsButton: () => boolean) => Promise<void>): Promise<void>;
}

/** A direct chat on stdin and stdout. A button is pressed by typing its label. */
export function terminal(): Terminal {
  let inbox: Inbox | undefined;
  let lines: Interface | undefined;
  let buttons: readonly Button[] = [];

  async function take(text: string): Promise<void> {
    const button = buttons.find(({ label }) => label.toLowerCase() === text.trim().toLowerCase());
    if (button) {
      buttons = [];
      console.log((await inbox?.press(PLACE, YOU, button.value))?.text);
      return;
    }
    const message = { id: randomUUID(), sender: YOU, text, sentAt: Date.now(), direct: true };
    await inbox?.receive(PLACE, { ...message, callsBot: true, fromBot: false });
  }

  return {
    platform: "terminal",
    admins: [YOU.id],
    idempotent: false,
    settings: ({ chat }) => ({ id: chat }),
    async listen(connect): Promise<void> {
      inbox = await connect({ id: "local", handle: "bot" });
    },
    async converse(afterLine): Promise<void> {
      lines = createInterface({
        input: process.stdin,
        output: process.stdout,
        terminal: Boolean(process.stdin.isTTY),
      });
      if (lines.terminal) lines.prompt();
      for await (const line of lines) {
        if (/^\/(exit|quit)\s*$/.test(line)) break;
        if (line.trim() === "" && lines.terminal) lines.prompt();
        await take(line);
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
      buttons = delivery.buttons ?? [];
      const choices = buttons.map(({ label }) => label.toLowerCase()).join(" or ");
      if (lines?.terminal) process.stdout.write("\r\x1b[K");
      console.log(choices ? `${delivery.part.text}\nType ${choices}.` : delivery.part.text);
      if (lines?.terminal) lines.prompt(true);
      return { outcome: "sent", id: delivery.key };
    },
    typing: async () => {},
    download: () => Promise.reject(new Error("The terminal has no attachments.")),
  };
}
