import { describe, expect, it } from "vitest";
import { translate } from "../../test/translate.js";

const rich = (...blocks) => translate({ rich_message: { blocks } });
const paragraph = (...text) => ({ type: "paragraph", text });
const item = (text, rest) => ({ label: "•", blocks: [paragraph(text)], ...rest });

describe("a rich message", () => {
  it.each([
    [{ type: "heading", size: 2, text: "Plan" }, "## Plan"],
    [paragraph("a ", { type: "bold", text: ["b ", { type: "italic", text: "c" }] }), "a **b *c***"],
    [
      paragraph({ type: "url", text: "docs", url: "https://a.example/" }),
      "[docs](https://a.example/)",
    ],
    [
      paragraph({ type: "email_address", text: "me", email_address: "a@b.example" }),
      "[me](mailto:a@b.example)",
    ],
    [paragraph({ type: "phone_number", text: "+1555", phone_number: "+1555" }), "+1555"],
    [
      paragraph(
        "x",
        { type: "superscript", text: "2" },
        { type: "custom_emoji", alternative_text: "👍" },
      ),
      "x<sup>2</sup>👍",
    ],
    [
      paragraph(
        { type: "mathematical_expression", expression: "a^2" },
        { type: "anchor", name: "n" },
      ),
      "$a^2$",
    ],
    [{ type: "mathematical_expression", expression: "a^2" }, "$$\na^2\n$$"],
    [{ type: "pre", language: "js", text: "  f()" }, "```js\n  f()\n```"],
    [{ type: "divider" }, "---"],
    [
      {
        type: "list",
        items: [
          {
            label: "1.",
            value: 1,
            blocks: [paragraph("one"), { type: "list", items: [item("in")] }],
          },
          item("done", { has_checkbox: true, is_checked: true }),
        ],
      },
      "1. one\n   - in\n- [x] done",
    ],
    [{ type: "blockquote", blocks: [paragraph("be")], credit: "Bo" }, "> be\n>\n> — Bo"],
    [{ type: "pullquote", text: "be" }, "> be"],
    [{ type: "details", summary: "More", blocks: [paragraph("this")] }, "**More**\n\nthis"],
    [
      {
        type: "table",
        caption: "Sums",
        cells: [
          [
            { text: "a|b", colspan: 2 },
            { text: "c", rowspan: 2 },
          ],
          [{ text: "1" }, {}],
        ],
      },
      "| a\\|b |  | c |\n| --- | --- | --- |\n| 1 |  |  |\n\nSums",
    ],
    [
      { type: "buttons", buttons: [{ text: "Go", url: "https://a.example/" }, { text: "No" }] },
      "[Go](https://a.example/), No",
    ],
    [{ type: "new", text: { type: "newer", text: "kept" } }, "kept"],
  ])("writes %j as %j", (block, markdown) => {
    expect(rich(block).text).toBe(markdown);
  });

  it("attaches its media, and marks their places", () => {
    const caption = { text: "Pier", credit: "Bo" };
    const photo = { type: "photo", photo: [{ file_id: "f" }], caption };
    const map = { type: "map", location: { latitude: 1, longitude: 2 } };
    expect(rich({ type: "collage", blocks: [photo] }, map)).toMatchObject({
      text: "[photo]\n\nPier\n\n— Bo\n\n[location]",
      attachments: [
        { kind: "image", ref: "f" },
        { name: "location", text: "1, 2" },
      ],
    });
  });

  it("calls the bot by a mention anywhere, and by a command only at its start", () => {
    const mention = paragraph({ type: "mention", text: "@keeper_bot", username: "keeper_bot" });
    const command = paragraph({ type: "bot_command", text: "/new", bot_command: "new" });
    const calls = [[paragraph("hi"), mention], [command], [paragraph("hi"), command]];
    expect(calls.map((blocks) => rich(...blocks).callsBot)).toEqual([true, true, false]);
  });

  it("keeps the rest of one that is nested without end", () => {
    let [text, block] = ["deep", paragraph("deep")];
    for (let level = 0; level < 20_000; level += 1) {
      [text, block] = [
        { type: "bold", text },
        { type: "collage", blocks: [block] },
      ];
    }
    expect(rich(paragraph(text), block, paragraph("kept")).text).toBe("kept");
  });
});
