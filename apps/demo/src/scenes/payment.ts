import { ofType } from "../stack/journal.js";
import { PAY } from "../stack/office.js";
import type { Exchange, Room } from "../stack/room.js";
import type { Stack } from "../stack/stack.js";
import { killMidTurn } from "./kill.js";

export interface Payment extends Exchange {
  invoice: number;
  /** How often the ledger has the invoice. */
  paid: number;
  /** The turn went on after the kill, and the model tried to pay once more. */
  wasRepeated: boolean;
}

/** Presses Skip if the bot asks whether a call may run again, until `asked` is answered. */
async function skipRepeats(room: Room, { changes }: Stack, asked: Promise<unknown>): Promise<void> {
  const earlier = new Set(room.lines().map(({ id }) => id));
  let isOver = false;
  const end = (): void => {
    isOver = true;
    changes.notify();
  };
  asked.then(end, end);
  await changes.until(`the payment on ${room.name}`, async () => {
    const id = room.lines().find((it) => !earlier.has(it.id) && it.buttons?.includes("Skip"))?.id;
    if (id) {
      earlier.add(id);
      await room.press(id, "Skip");
    }
    return isOver;
  });
}

/** Has an invoice paid in each chat, and kills the bot between the payment and the answer. */
export async function payThroughKill(stack: Stack): Promise<Payment[]> {
  const { office, rooms } = stack;
  let first = 101;
  while (rooms.some((_, at) => office.ledger.includes(first + at))) first++;
  const killed = killMidTurn(stack, {
    hangsAt: ({ toolResults }) => toolResults.some((result) => result.includes("is paid")),
    hasCome: async () => rooms.every((_, at) => office.ledger.includes(first + at)),
  });
  const payments = rooms.map(async (room, at): Promise<Payment> => {
    const invoice = first + at;
    const asked = room.ask(`Pay invoice ${invoice}.`);
    const [{ posts, entries }] = await Promise.all([asked, skipRepeats(room, stack, asked)]);
    const calls = ofType(entries, "call-started").filter(({ tool }) => tool === PAY);
    const paid = office.ledger.filter((it) => it === invoice).length;
    return { posts, entries, invoice, paid, wasRepeated: calls.length > 1 };
  });
  const [, ...all] = await Promise.all([killed, ...payments]);
  return all;
}
