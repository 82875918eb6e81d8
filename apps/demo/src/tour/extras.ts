// The part of the tour that follows the three reports.

import { payThroughKill } from "../scenes/payment.js";
import { remindThroughKill } from "../scenes/reminder.js";
import { CHANGE, steer, wasSteered } from "../scenes/steering.js";
import type { Room } from "../stack/room.js";
import type { Stack } from "../stack/stack.js";

export interface Extra {
  title: string;
  story: string;
  /** Gives each claim, with whether it held in each room. */
  play(stack: Stack): Promise<{ claims: Record<string, boolean[]>; ledger?: string[] }>;
}

async function chooses(room: Room, { changes }: Stack): Promise<boolean> {
  const asked = room.ask("Help me choose: tea or coffee?");
  const pressed = changes
    .until("the buttons", async () => room.lines().find((it) => it.buttons?.includes("tea"))?.id)
    .then((post) => room.press(post, "coffee"));
  const [{ posts }] = await Promise.all([asked, pressed]);
  return posts.at(-1) === "You chose coffee.";
}

async function sendsFile(room: Room): Promise<boolean> {
  await room.ask("Send me my notes as a file.");
  return room.lines().filter(({ file }) => file?.text.includes(CHANGE)).length === 1;
}

export const EXTRAS: readonly Extra[] = [
  {
    title: "A payment and a crash: it acts once",
    story: "The bot gets SIGKILL between the payment and the answer. The script then pays again.",
    async play(stack) {
      const payments = await payThroughKill(stack);
      const held = payments.map(({ paid, wasRepeated }) => wasRepeated && paid === 1);
      return {
        claims: { "the repeat is held back, and the ledger has one payment": held },
        ledger: payments.map(({ invoice, paid }) => `invoice ${invoice}: paid ${paid}×`),
      };
    },
  },
  {
    title: "Steering, a file, buttons and a reminder",
    story: "Ada writes while a job runs. Later, the bot gets SIGKILL while her reminder waits.",
    async play(stack) {
      const { rooms } = stack;
      const steered = await steer(stack);
      const files = await Promise.all(rooms.map(sendsFile));
      const choices = await Promise.all(rooms.map((room) => chooses(room, stack)));
      const reminders = await remindThroughKill(stack);
      return {
        claims: {
          "her second message joins the running turn": steered.map(
            (it) => wasSteered(it) && it.posts.length === 1 && it.posts.join().includes(CHANGE),
          ),
          "the file arrives, once": files,
          "the pressed button reaches the model": choices,
          "the reminder outlives SIGKILL, and comes once": rooms.map(
            (_, at) => reminders?.[at] === 1,
          ),
        },
      };
    },
  },
];
