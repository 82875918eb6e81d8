// Takes the text out of a PDF or a Word file. Anybody can send one, and the parsers can be made to
// use any amount of time and memory, so each file gets a process of its own. The bot never loads them.

import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { type Extracted, MOST_SEARCHABLE_CHARS } from "@turnkeeper/core/internal";
import * as z from "zod";

const MEGABYTE = 1_000_000;
const LIMITS = {
  unpackedBytes: 50 * MEGABYTE,
  memoryBytes: 500 * MEGABYTE,
  seconds: 30,
  chars: MOST_SEARCHABLE_CHARS,
};

/** Each reason follows the file's name in what the model is told. */
const REASONS = {
  unpacked: `it unpacks to more than ${LIMITS.unpackedBytes / MEGABYTE} MB, which is the limit`,
  stopped: `it is too large when unpacked: reading it passed the limit of ${LIMITS.memoryBytes / MEGABYTE} MB or ${LIMITS.seconds} seconds`,
  password: "it is protected by a password",
  encrypted: "it is encrypted and has no text, so ask for a photo or a copy without protection",
  damaged: "it is damaged, or not the kind of file that its name says",
  empty: "it has no text, and may hold only pictures or scans",
};

/**
 * The process's program. It is text, so that it needs no file of its own wherever this package is
 * bundled. A parser blocks the main thread, so a second thread watches the limits. Node's own limit
 * on the heap would not count the buffers that a PDF unpacks into.
 */
const PROGRAM = String.raw`
const { kind, libraries, limits } = JSON.parse(process.argv[1]);

function watch({ memoryBytes, seconds }) {
  setInterval(() => {
    if (process.memoryUsage.rss() > memoryBytes || process.uptime() > seconds)
      process.kill(process.pid, "SIGKILL");
  }, 20);
}
const { Worker } = require("node:worker_threads");
new Worker("(" + watch + ")(" + JSON.stringify(limits) + ")", { eval: true }).unref();

async function pdf(data) {
  const { getDocumentProxy } = require(libraries.unpdf);
  const document = await getDocumentProxy(new Uint8Array(data), { verbosity: 0 });
  let text = "";
  for (let page = 1; page <= document.numPages && text.length <= limits.chars; page += 1) {
    const { items } = await (await document.getPage(page)).getTextContent();
    text += items.map(({ str, hasEOL }) => str + (hasEOL ? "\n" : "")).join("") + "\n\n";
  }
  const { info } = await document.getMetadata();
  return { text, isEncrypted: Boolean(info.EncryptFilterName) };
}

async function docx(data) {
  let unpacked = 0;
  require(libraries.fflate).unzipSync(data, { filter: (file) => void (unpacked += file.originalSize) });
  if (unpacked > limits.unpackedBytes) return { fault: "unpacked" };
  const mammoth = require(libraries.mammoth);
  const options = { convertImage: () => [], includeEmbeddedStyleMap: false };
  return { html: (await mammoth.convertToHtml({ buffer: data }, options)).value };
}

const answer = process.stdout.write.bind(process.stdout);
console.log = () => {};
require("node:stream/consumers").buffer(process.stdin)
  .then({ pdf, docx }[kind])
  .catch((error) => ({ fault: error.name === "PasswordException" ? "password" : "damaged" }))
  .then((result) => answer(JSON.stringify(result), () => process.exit()));
`;

const answerSchema = z.union([
  z.object({ text: z.string(), isEncrypted: z.boolean() }),
  z.object({ html: z.string() }),
  z.object({ fault: z.enum(["unpacked", "password", "damaged"]) }),
]);

const require = createRequire(import.meta.url);

function runProgram(
  kind: string,
  data: Uint8Array,
  signal: AbortSignal,
): Promise<string | undefined> {
  const libraries = {
    unpdf: require.resolve("unpdf"),
    mammoth: require.resolve("mammoth"),
    fflate: require.resolve("fflate"),
  };
  const args = ["-e", PROGRAM, JSON.stringify({ kind, libraries, limits: LIMITS })];
  // The process gets no environment, and so none of the bot's keys.
  const options = { env: {}, signal, maxBuffer: LIMITS.unpackedBytes };
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, args, options, (error, output) => {
      const passedLimit = error?.signal || error?.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER";
      if (!error) resolve(output);
      else if (passedLimit) resolve(undefined);
      // The error's own message holds the whole program and its output.
      else reject(new Error(`The reader of documents ended with ${error.code}.`));
    });
    // A process that ends early closes this pipe, and the callback above reports that.
    child.stdin?.on("error", () => {}).end(data);
  });
}

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

/** Mammoth's own plain text loses footnotes, line breaks and the rows of tables, and its HTML has them. */
const htmlToText = (html: string): string =>
  html
    .replace(/(<\/p>)?<\/t[dh]>(?!<\/tr>)/g, " | ")
    .replace(/<li\b[^>]*>/g, "\n- ")
    .replace(/<sup><a [^>]*>/g, " ")
    .replace(/<br \/>|<\/(p|h\d|ul|ol|table)>/g, "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);

const unreadable = (fault: keyof typeof REASONS): Extracted => ({
  reason: REASONS[fault],
  isRefused: ["stopped", "password", "encrypted"].includes(fault),
});

export async function extractText(
  kind: "pdf" | "docx",
  data: Uint8Array,
  signal: AbortSignal,
): Promise<Extracted> {
  const output = await runProgram(kind, data, signal);
  if (output === undefined) return unreadable("stopped");
  const answer = answerSchema.parse(JSON.parse(output));
  if ("fault" in answer) return unreadable(answer.fault);
  const text = ("html" in answer ? htmlToText(answer.html) : answer.text).trim();
  const isEncrypted = "isEncrypted" in answer && answer.isEncrypted;
  if (text === "") return unreadable(isEncrypted ? "encrypted" : "empty");
  return { text, isRefused: isEncrypted };
}
