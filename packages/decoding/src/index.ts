import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

// The two libraries take 100 ms and 40 MB to load, so they wait for a file that is not UTF-8.
// A package that bundles this one lists both among its own dependencies.
const require = createRequire(import.meta.url);

const OTHER_LETTER = String.raw`[\p{sc=Cyrl}\p{sc=Grek}\p{sc=Hebr}\p{sc=Arab}]`;
/** The wrong encoding puts another alphabet's letter into a Latin word, or makes a word all accents. */
const GARBLED = new RegExp(`[a-z]${OTHER_LETTER}|${OTHER_LETTER}[a-z]|[à-ÿ]{6}`, "giu");
const SOUND = new RegExp(`${OTHER_LETTER}{3,}`, "gu");

const isGarbled = (text: string): boolean =>
  (text.match(GARBLED)?.length ?? 0) > (text.match(SOUND)?.length ?? 0);

function decodeOtherEncoding(data: Uint8Array): string | undefined {
  const { chardet }: typeof import("jschardet") = require("jschardet");
  const iconv: typeof import("iconv-lite") = require("iconv-lite");
  const { encoding } = chardet.detect(data, {
    // A short text would otherwise often be taken for an encoding of classic Macs or of DOS.
    encodingEra: chardet.EncodingEra.MODERN_WEB,
    maxBytes: data.length,
  });
  if (!encoding || !iconv.encodingExists(encoding)) return undefined;
  const text = iconv.decode(data, encoding);
  return isGarbled(text) ? undefined : text;
}

/** Control characters, except white space and the escape that begins a log's colour code. */
const NOT_TEXT = /[^\P{Cc}\s](?!\[)|\ufffd/gu;

/** Almost any bytes can be decoded somehow, but a binary file then has many control characters. */
const looksLikeText = (text: string): boolean =>
  !text.includes("\0") && (text.match(NOT_TEXT)?.length ?? 0) <= 1 + text.length / 50;

/**
 * A text file's content, without a byte order mark. It is `undefined` if the bytes are not text, or
 * if they have too few words to tell their encoding by.
 */
export function decodeText(data: Uint8Array): string | undefined {
  const text = isUtf8(data) ? new TextDecoder().decode(data) : decodeOtherEncoding(data);
  return text !== undefined && looksLikeText(text) ? text : undefined;
}
