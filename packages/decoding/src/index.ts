import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

// The two libraries take 100 ms and 40 MB to load, so they wait for a file that is not UTF-8.
// A package that bundles this one lists both among its own dependencies.
const require = createRequire(import.meta.url);

function decodeOtherEncoding(data: Uint8Array): string | undefined {
  const { chardet }: typeof import("jschardet") = require("jschardet");
  const iconv: typeof import("iconv-lite") = require("iconv-lite");
  const { encoding } = chardet.detect(data, {
    // A short text would otherwise often be taken for an encoding of classic Macs or of DOS.
    encodingEra: chardet.EncodingEra.MODERN_WEB,
    maxBytes: data.length,
  });
  return encoding && iconv.encodingExists(encoding) ? iconv.decode(data, encoding) : undefined;
}

/** Control characters, except white space and the escape that begins a log's colour code. */
const NOT_TEXT = /[^\P{Cc}\s](?!\[)|\ufffd/gu;

/** Almost any bytes can be decoded somehow, but a binary file then has many control characters. */
const looksLikeText = (text: string): boolean =>
  !text.includes("\0") && (text.match(NOT_TEXT)?.length ?? 0) <= 1 + text.length / 50;

/**
 * A text file's content, without a byte order mark, or `undefined` if the bytes are not text.
 * An encoding other than Unicode is told from the language, which can fail on only a few words.
 */
export function decodeText(data: Uint8Array): string | undefined {
  const text = isUtf8(data) ? new TextDecoder().decode(data) : decodeOtherEncoding(data);
  return text !== undefined && looksLikeText(text) ? text : undefined;
}
