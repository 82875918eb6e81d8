import { setImmediate } from "node:timers/promises";
import type { Damage } from "./damage.js";
import type { Database } from "./database/driver.js";
import type { Writer } from "./database/writer.js";
import { indexNamed } from "./journal/indexes.js";

/** Many journals can be due together, and all of them in one commit would block the event loop. */
const AT_ONCE = 8;

/** Has a journal indexed soon. Nobody waits for that, since readers scan what is not indexed yet. */
export type Indexer = (name: string) => void;

export function createIndexer(db: Database, writer: Writer, damage: Damage): Indexer {
  const due = new Set<string>();
  let lanes = 0;

  async function runLane(): Promise<void> {
    lanes += 1;
    for (const name of due) {
      due.delete(name);
      // After a passing fault, the next batch makes up for this one.
      await writer
        .write(() => indexNamed(db, name), true)
        .catch((error) => damage.note(name, error));
      await setImmediate();
    }
    lanes -= 1;
  }

  return (name: string): void => {
    due.add(name);
    if (lanes < AT_ONCE) void runLane();
  };
}
