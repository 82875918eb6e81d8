import { expect, test } from "vitest";
import { createDocumentIndex } from "./documents.js";
import { passagesOf } from "./passages.js";

const cut = (text) => [...passagesOf("a.md", text)].map(({ heading, text }) => [heading, text]);

test.each([
  [
    "intro\n# A\none\n## B ##\ntwo\n# C#\nthree",
    [
      [undefined, "intro"],
      ["A", "one"],
      ["A > B", "two"],
      ["C#", "three"],
    ],
  ],
  [
    "A\r\n===\r\none\r\n\r\nB\r\n---\r\ntwo",
    [
      ["A", "one"],
      ["A > B", "two"],
    ],
  ],
  ["one\ntwo\n---\nthree", [[undefined, "one\ntwo\n---\nthree"]]],
  [
    "# A\n```sh\n# note\n```\n# B\ntwo",
    [
      ["A", "```sh\n# note\n```"],
      ["B", "two"],
    ],
  ],
  [
    '---\ntitle: "Setup"\ndraft: false\n---\none\n# A\ntwo',
    [
      ["Setup", "one"],
      ["Setup > A", "two"],
    ],
  ],
  [
    "# A\n## Only a title\n## B\ntwo",
    [
      ["A > Only a title", ""],
      ["A > B", "two"],
    ],
  ],
])("%j is cut at its headings", (text, passages) => {
  expect(cut(text)).toEqual(passages);
});

test("a long section is cut between paragraphs, and loses nothing", () => {
  const paragraphs = Array.from({ length: 9 }, (_, at) => `${at} ${"word ".repeat(99)}end`);
  const texts = cut(paragraphs.join("\n\n")).map(([, text]) => text);
  expect([texts.length, texts.join("\n\n")]).toEqual([5, paragraphs.join("\n\n")]);
});

function indexOf(files) {
  const index = createDocumentIndex();
  for (const [file, content] of files) Array.from(index.update(file, content));
  return async (query) => (await index.search(query)).map(({ file }) => file);
}

test("the page about a word comes before the many pages that only use it", async () => {
  const others = Array.from({ length: 200 }, (_, at) => [`${at}.md`, "No refund is due."]);
  const search = indexOf([["policy.md", "# Refunds\nWithin 14 days."], ...others]);
  expect((await search("refund"))[0]).toBe("policy.md");
});

test("other forms of a word, accents and scripts without spaces are found", async () => {
  const search = indexOf([
    ["en.md", "Installing takes a minute."],
    ["fr.md", "Le café est fermé."],
    ["zh.md", "退款需要三天"],
  ]);
  const found = await Promise.all(["installed", "CAFE", "如何退款"].map(search));
  expect(found).toEqual([["en.md"], ["fr.md"], ["zh.md"]]);
});
