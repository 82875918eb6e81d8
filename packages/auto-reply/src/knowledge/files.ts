// Finds and reads the documents of a knowledge folder, and nothing outside it.

import { constants } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { decodeText } from "@turnkeeper/decoding";
import { isWithin } from "@turnkeeper/runner-kit";

const DOCUMENT = /\.(?:md|markdown|mdx|txt|text|rst|adoc)$/i;
const MOST_MEGABYTES = 10;

export interface Document {
  /** The path from the folder, which is all that the model learns of where the file is. */
  name: string;
  /** The path on the disk, with its links resolved. */
  path: string;
  bytes: number;
  /** This changes whenever the file is written or replaced. */
  version: string;
}

interface Visitor {
  /** Called before a folder is listed, so that a watcher misses no change that the list lacks. */
  enter(path: string): void;
  skip(name: string, cause: unknown): void;
}

type Found = Pick<Document, "name" | "path">;

const isHidden = (name: string): boolean => name.startsWith(".") || name === "node_modules";

/** The documents under `root`, whose own links are resolved already. Each file is listed once. */
export async function listDocuments(root: string, { enter, skip }: Visitor): Promise<Document[]> {
  const documents: Document[] = [];
  const links: Found[] = [];
  const seen = new Set<string>();

  async function visitFolder({ name, path }: Found): Promise<void> {
    enter(path);
    const children = (await readdir(path, { withFileTypes: true })).flatMap((child) => {
      const found = { name: join(name, child.name), path: join(path, child.name) };
      if (isHidden(child.name)) return [];
      if (child.isSymbolicLink()) links.push(found);
      return child.isDirectory() || (child.isFile() && DOCUMENT.test(child.name)) ? [found] : [];
    });
    // One at a time, so that the bot's other file calls never queue behind thousands of these.
    for (const child of children) await visit(child).catch((error) => skip(child.name, error));
  }

  async function visit(found: Found): Promise<void> {
    if (seen.has(found.path)) return;
    seen.add(found.path);
    const stats = await stat(found.path);
    if (stats.isDirectory()) return visitFolder(found);
    if (!stats.isFile() || !DOCUMENT.test(found.path)) return;
    const { size, ino, mtimeMs, ctimeMs } = stats;
    documents.push({ ...found, bytes: size, version: `${ino} ${size} ${mtimeMs} ${ctimeMs}` });
  }

  async function follow(link: Found): Promise<void> {
    const path = await realpath(link.path);
    if (!isWithin(path, root)) throw new Error("it is a link that leads out of the folder");
    await visit({ name: link.name, path });
  }

  await visit({ name: "", path: root });
  // Links come last, so that a file goes by its own name if it has one.
  for (const link of links) await follow(link).catch((error) => skip(link.name, error));
  return documents;
}

export async function readDocument({ path, bytes }: Document): Promise<string> {
  if (bytes > MOST_MEGABYTES * 1024 * 1024)
    throw new Error(`it is larger than ${MOST_MEGABYTES} MB. Split it into several files`);
  // A link may have taken the place of the file, or of a folder above it, since it was listed.
  if ((await realpath(path)) !== path) throw new Error("it has become a link");
  const text = decodeText(await readFile(path, { flag: constants.O_NOFOLLOW }));
  if (text === undefined) throw new Error("it is not text in a known encoding. Save it as UTF-8");
  // A colour code in a pasted log would join the word that follows it.
  return stripVTControlCharacters(text);
}
