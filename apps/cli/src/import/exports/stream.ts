import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { JSONParser } from "@streamparser/json";

const HEAD_BYTES = 4096;
/** An export is one object, which has one of these keys near its start. A transcript has many rows. */
const EXPORT_KEY = /^\s*\{.*"(about|personal_information|chats|left_chats|guild|messages)"\s*:/s;
const TWO_ROWS = /^\{.*\}\r?\n\{/;

/** Both apps write UTF-8. Some Windows tools save a file again as UTF-16, with a byte order mark. */
async function readHead(path: string): Promise<{ encoding: string; head: string }> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[buffer.toString("hex", 0, 2)] ?? "utf-8";
  return { encoding, head: new TextDecoder(encoding).decode(buffer) };
}

/** A named `.json` file that cannot be a transcript counts too, so that its fault is told as such. */
export async function isChatExport(path: string, isNamed: boolean): Promise<boolean> {
  if (path.includes(".jsonl") || !(await stat(path)).isFile()) return false;
  const { head } = await readHead(path);
  if (isNamed && /\.json$/i.test(path) && !/^\s*\{/.test(head)) return true;
  return EXPORT_KEY.test(head) && !TWO_ROWS.test(head);
}

/** Where a chat lies: at the top of a single chat's export, or in a list of an account's export. */
const CHATS = ["$", "$.chats.list.*", "$.left_chats.list.*"];
const FIELDS = ["id", "name", "type", "channel", "messages.*"];
const PATHS = CHATS.flatMap((chat) => FIELDS.map((field) => `${chat}.${field}`));

/** One of a chat's own fields, or with `field: "messages"` one of its messages. */
export interface Found {
  /** Tells the chats of one file apart. A chat's id may come after its messages. */
  place: string;
  field: string;
  value: unknown;
}

/** The chats and messages of an export, a chunk of the file at a time. */
export async function* streamExport(
  path: string,
  onProgress: (fraction: number) => void,
): AsyncGenerator<Found[]> {
  const { size } = await stat(path);
  const decoder = new TextDecoder((await readHead(path)).encoding, { fatal: true });
  const parser = new JSONParser({ paths: PATHS, keepStack: false });
  const found: Found[] = [];
  parser.onValue = ({ value, key, stack }): void => {
    const keys = [...stack.slice(1).map((parent) => parent.key), key].map(String);
    const depth = keys.length > 2 ? 3 : 0;
    found.push({ place: keys.slice(0, depth).join("."), field: keys[depth] ?? "", value });
  };

  let bytes = 0;
  function parse(chunk: Buffer): void {
    let text: string;
    try {
      text = decoder.decode(chunk, { stream: true });
    } catch {
      throw new Error(`${path} is not UTF-8. Export the chat again, or save the file as UTF-8.`);
    }
    try {
      parser.write(text);
    } catch {
      // The parser's own message is left out, because it can quote the chat's text.
      const where = `between bytes ${bytes} and ${bytes + chunk.length}`;
      throw new Error(`${path} is not valid JSON ${where}. Export the chat again.`);
    }
  }
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    parse(chunk);
    bytes += chunk.length;
    yield found.splice(0);
    onProgress(bytes / size);
  }
  if (!parser.isEnded)
    throw new Error(`${path} ends too early. Let the export finish, or export the chat again.`);
}
