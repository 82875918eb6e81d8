import { describe, expect, it } from "vitest";
import { translate } from "../../test/translate.js";

const location = { latitude: 10.25, longitude: 20.5 };
const club = { id: -5, type: "channel", title: "Club" };
const vcard = "BEGIN:VCARD\r\nEMAIL:bo@exam\r\n ple.com\r\nPHOTO;ENCODING=b:AAAA\r\nEND:VCARD";

describe("content without bytes", () => {
  it.each([
    [
      "venue",
      { venue: { title: "North Pier", address: "1 Quay Road", location }, location },
      "North Pier, 1 Quay Road (10.25, 20.5)",
    ],
    ["location", { location: { latitude: 0, longitude: 0 } }, "0, 0"],
    ["live location", { location: { ...location, live_period: 900 } }, "10.25, 20.5"],
    [
      "contact",
      { contact: { first_name: "Bo", last_name: "Li", phone_number: "+15550100", vcard } },
      "Bo Li, +15550100\nEMAIL:bo@example.com",
    ],
    [
      "poll",
      {
        poll: {
          question: "Lunch?",
          description: "Friday",
          allows_multiple_answers: true,
          options: [
            { text: "Soup", voter_count: 2 },
            { text: "Pie", voter_count: 0 },
          ],
        },
      },
      "Lunch? (several answers)\nFriday\n- Soup (2 votes)\n- Pie",
    ],
    [
      "quiz",
      {
        poll: {
          type: "quiz",
          question: "2+2?",
          is_closed: true,
          correct_option_ids: [0],
          explanation: "Count.",
          options: [{ text: "4", voter_count: 1 }],
        },
      },
      "2+2? (closed)\n- 4 (1 vote, correct)\nExplanation: Count.",
    ],
    ["dice", { dice: { emoji: "🎲", value: 4 } }, "🎲 4"],
    [
      "checklist",
      {
        checklist: {
          title: "Shop",
          tasks: [
            { id: 1, text: "Milk", completion_date: 9 },
            {
              id: 2,
              text: "Eggs",
              completion_date: 0,
              text_entities: [{ type: "bold", offset: 0, length: 4 }],
            },
          ],
        },
      },
      "Shop\n- [x] Milk\n- [ ] **Eggs**",
    ],
    ["sticker", { sticker: { file_id: "f", emoji: "👍" } }, "👍"],
    ["story", { story: { id: 1, chat: club } }, "by Club"],
    [
      "game",
      { game: { title: "Snake", description: "Eat.", text: "Top: 9" } },
      "Snake\nEat.\nTop: 9",
    ],
    [
      "invoice",
      { invoice: { title: "Tea", description: "Green", currency: "USD", total_amount: 145 } },
      "Tea (1.45 USD)\nGreen",
    ],
    ["invoice", { invoice: { title: "Tea", currency: "JPY", total_amount: 145 } }, "Tea (145 JPY)"],
    [
      "invoice",
      { invoice: { title: "Tea", currency: "XTR", total_amount: 145 } },
      "Tea (145 Stars)",
    ],
    [
      "paid media",
      { paid_media: { star_count: 5, paid_media: [{ type: "preview" }] } },
      "1 item for 5 Stars",
    ],
    [
      "giveaway",
      {
        giveaway: {
          chats: [club],
          winner_count: 2,
          winners_selection_date: 60,
          prize_star_count: 50,
        },
      },
      "50 Stars; 2 winners; for members of Club; drawn on 1970-01-01 00:01 UTC",
    ],
    [
      "giveaway winners",
      {
        giveaway_winners: {
          winner_count: 1,
          winners: [{ id: 1, first_name: "Bo" }],
          premium_subscription_month_count: 3,
        },
      },
      "3 months of Premium; 1 winner: Bo",
    ],
    [
      "buttons",
      {
        text: "a",
        reply_markup: {
          inline_keyboard: [[{ text: "Yes" }], [{ text: "Open", url: "https://a.example/" }]],
        },
      },
      "Yes, Open (https://a.example/)",
    ],
    [
      "link preview",
      { text: "a", link_preview_options: { url: "https://a.example/" } },
      "https://a.example/",
    ],
    ["sent through", { text: "a", via_bot: { id: 2, username: "wiki" } }, "@wiki"],
  ])("gives the text of a %s", (name, fields, text) => {
    expect(translate(fields).attachments).toEqual([{ kind: "other", name, text }]);
  });

  it("leaves out a preview of an address that the text has", () => {
    const fields = { text: "see a.example", link_preview_options: { url: "http://a.example/" } };
    expect(translate(fields).attachments).toBeUndefined();
  });

  it.each([
    [
      { poll: { options: [{ text: "A", media: { photo: [{ file_id: "f" }] } }] } },
      [{ name: "poll" }, { kind: "image", ref: "f" }],
    ],
    [
      {
        paid_media: {
          paid_media: [{ type: "live_photo", live_photo: { photo: [{ file_id: "f" }] } }],
        },
      },
      [{ name: "paid media" }, { kind: "image", ref: "f" }],
    ],
    [
      { audio: { file_id: "f", performer: "Bo", title: "Song" } },
      [{ ref: "f" }, { name: "track", text: "Bo - Song" }],
    ],
  ])("comes with the files of %j", (fields, attachments) => {
    expect(translate(fields).attachments).toMatchObject(attachments);
  });
});
