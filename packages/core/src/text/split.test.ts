import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitText } from "./split.js";

const pieces = (text, limit, fits?) =>
  splitText(text, limit, fits).map(({ start, end }) => text.slice(start, end));

const FAMILY = "👨‍👩‍👧";
const texts = fc
  .array(fc.constantFrom("a", "word", " ", "\n", "\n\n", "\r\n", "😀", "🇳🇴", "e\u0301", FAMILY), {
    maxLength: 120,
    size: "max",
  })
  .map((atoms) => atoms.join(""));

describe("splitText", () => {
  it.each([
    ["nothing", "", 5, []],
    ["what fits", "ab cd", 5, ["ab cd"]],
    ["a paragraph before a line", "aaaa\n\nbb\ncc dd", 12, ["aaaa\n\n", "bb\ncc dd"]],
    ["a line before a word", "aaaa\nbb cc dd", 12, ["aaaa\n", "bb cc dd"]],
    ["a word", "aaa bbb ccc", 9, ["aaa bbb ", "ccc"]],
    ["a late word before an early paragraph", "a\n\nbbb ccc ddd", 12, ["a\n\nbbb ccc ", "ddd"]],
    ["an early word before cutting one", "a bbbbbbbbb", 9, ["a ", "bbbbbbbbb"]],
    ["a grapheme", FAMILY.repeat(2), 12, [FAMILY, FAMILY]],
    ["a code point of too long a grapheme", FAMILY, 4, ["👨‍", "👩‍", "👧"]],
  ])("breaks at %s", (_, text, limit, expected) => {
    expect(pieces(text, limit)).toEqual(expected);
  });

  it("loses nothing when nothing fits", () => {
    expect(pieces("a😀b", 10, () => false)).toEqual(["a", "😀", "b"]);
  });

  it("refuses a limit that cannot hold a code point", () => {
    expect(() => splitText("a", 1)).toThrow("at least 2");
  });

  it("covers any text, within the limit and at grapheme bounds", () => {
    fc.assert(
      fc.property(texts, fc.integer({ min: 8, max: 60 }), (text, limit) => {
        const bounds = new Set([...new Intl.Segmenter().segment(text)].map(({ index }) => index));
        expect(pieces(text, limit).join("")).toBe(text);
        for (const { start, end } of splitText(text, limit)) {
          expect(end - start).toBeGreaterThan(0);
          expect(end - start).toBeLessThanOrEqual(limit);
          expect(bounds).toContain(start);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it("gives only ranges that an uneven `fits` accepts", () => {
    fc.assert(
      fc.property(texts, (text) => {
        const fits = (start, end) => end - start <= (end % 3 === 0 ? 10 : 30);
        expect(pieces(text, 40, fits).join("")).toBe(text);
        for (const { start, end } of splitText(text, 40, fits)) expect(fits(start, end)).toBe(true);
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});
