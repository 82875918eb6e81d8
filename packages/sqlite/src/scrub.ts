import { fdatasyncSync, openSync, read, readSync, statSync, writeSync } from "node:fs";
import { promisify } from "node:util";
import { pause } from "@turnkeeper/waiting";
import { type Database, isBusy } from "./database/driver.js";
import { touch } from "./database/schema.js";
import { closedError, explainWriteError } from "./database/writer.js";
import { emptyWal, lockedError, walFile } from "./wal.js";

// `secure_delete` zeroes a row where it is deleted. Two kinds of copy outlive that: old pages in the
// log, and what SQLite leaves in a page's unallocated region when it moves rows between pages. The
// only SQL that clears those regions is VACUUM, which stops every write until it has copied the
// whole file. So they are zeroed here, as https://www.sqlite.org/fileformat2.html#b_tree_pages
// lays them out. SQLite never reads them.

const ATTEMPTS = 300;
const RETRY_MS = 100;
const STEP_PAGES = 256;
/** The size of a b-tree page's header, by its first byte. */
const HEADER_BYTES: Readonly<Record<number, number>> = { 2: 12, 5: 12, 10: 8, 13: 8 };
/** Other pages start with a page number, whose first byte is 0 or 1 up to twice this. It is 64 GB. */
const MOST_PAGES = 2 ** 24;
const ZEROS = Buffer.alloc(65_536);

/** The unallocated region of a b-tree page, if anything is left in it. */
function leftovers(page: Buffer): { start: number; end: number } | undefined {
  const header = HEADER_BYTES[page.readUInt8(0)];
  if (!header) return undefined;
  const [start, end] = [header + 2 * page.readUInt16BE(3), page.readUInt16BE(5)];
  if (start >= end || end > page.length) return undefined;
  return page.compare(ZEROS, 0, end - start, start, end) === 0 ? undefined : { start, end };
}

/** They stay open, since closing any descriptor of a file drops this process's locks on it. */
const descriptors = new Map<string, number>();

function descriptorOf(path: string): number {
  const { dev, ino } = statSync(path, { bigint: true });
  const fd = descriptors.get(`${dev}:${ino}`) ?? openSync(path, "r+");
  descriptors.set(`${dev}:${ino}`, fd);
  return fd;
}

/** The offsets of the pages that have leftovers. It takes no lock. The first page has the schema. */
async function findLeftovers(fd: number, pageBytes: number): Promise<number[]> {
  const buffer = Buffer.alloc(STEP_PAGES * pageBytes);
  const offsets: number[] = [];
  for (let offset = pageBytes; ; offset += buffer.length) {
    const { bytesRead } = await promisify(read)(fd, buffer, 0, buffer.length, offset);
    for (let at = 0; at + pageBytes <= bytesRead; at += pageBytes) {
      if (leftovers(buffer.subarray(at, at + pageBytes))) offsets.push(offset + at);
    }
    if (bytesRead < buffer.length) return offsets;
  }
}

function zeroLeftovers(db: Database, path: string, pageBytes: number, offsets: number[]): void {
  const fd = descriptorOf(path);
  const page = Buffer.alloc(pageBytes);
  emptyWal(db);
  db.transaction("IMMEDIATE", () => {
    // With the write lock taken and nothing in the log to copy back, nobody can change the file.
    if (statSync(walFile(path)).size > 0) throw lockedError();
    for (const offset of offsets) {
      const found = readSync(fd, page, 0, pageBytes, offset) === pageBytes && leftovers(page);
      if (found) writeSync(fd, ZEROS, 0, found.end - found.start, offset + found.start);
    }
    // A cached page would bring its leftovers back. A commit makes other connections drop theirs.
    db.exec("PRAGMA shrink_memory");
    touch(db);
  });
  fdatasyncSync(fd);
}

/** Removes every copy of what has been deleted from the files, in steps that take a moment each. */
export async function scrub(db: Database, path: string, closing: AbortSignal): Promise<void> {
  async function whenFree(step: () => void): Promise<void> {
    for (let attempt = 1; !closing.aborted; attempt++) {
      try {
        return step();
      } catch (cause) {
        if (!isBusy(cause)) throw explainWriteError(cause);
        if (attempt === ATTEMPTS) {
          throw new Error(
            "The text is erased, but another program is using the database, so traces of it may remain in the files. Close that program and try again.",
            { cause },
          );
        }
        await pause(RETRY_MS, closing);
      }
    }
    throw closedError();
  }

  await whenFree(() => emptyWal(db));
  const size = db.get<{ pages: number; bytes: number; autoVacuum: number }>(
    `SELECT page_count AS pages, page_size AS bytes, auto_vacuum AS autoVacuum
     FROM pragma_page_count, pragma_page_size, pragma_auto_vacuum`,
  );
  // Where a page's kind cannot be told from its first byte, there is only the slow way.
  if (!size || size.autoVacuum || size.pages > MOST_PAGES) {
    await whenFree(() => db.exec("VACUUM"));
    return whenFree(() => emptyWal(db));
  }
  // Twice, since a write during the first pass can move a page behind it.
  for (let pass = 0; pass < 2; pass++) {
    const offsets = await findLeftovers(descriptorOf(path), size.bytes);
    if (offsets.length === 0) return;
    while (offsets.length > 0) {
      const some = offsets.splice(0, STEP_PAGES);
      await whenFree(() => zeroLeftovers(db, path, size.bytes, some));
      await pause(1, closing);
    }
  }
}
