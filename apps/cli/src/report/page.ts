// The page of `turnkeeper report`. It has no script, and loads nothing.

import type { ActivityReport, Asker, DayActivity, QuestionList } from "@turnkeeper/auto-reply";
import { formatTime } from "@turnkeeper/core/internal";
import { type Html, html } from "./html.js";
import { STYLE } from "./style.js";

const MOST_ROWS = 20;

const REASONS: Readonly<Record<string, string>> = {
  "no-answer": "The model wrote no answer.",
  attempts: "The turn was interrupted too often.",
  budget: "The day's budget was spent.",
  flood: "The sender wrote too often.",
  "not-allowed": "The sender may not start a turn here.",
  withheld: "beforeSend withheld the answer.",
  restored: "A backup was restored.",
};

const dollars = (amount: number): string =>
  `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;

type Measure = "questions" | "costUsd" | "failures";

function chart(title: string, days: readonly DayActivity[], measure: Measure): Html {
  const format = measure === "costUsd" ? dollars : String;
  const values = days.map((day) => day[measure]);
  const highest = Math.max(...values);
  const bars = days.map(({ day, [measure]: value }, index) => {
    // A small day must not look like an empty one.
    const height = value > 0 ? Math.max(2, (100 * value) / highest) : 0;
    return html`<rect x="${index + 0.1}" y="${100 - height}" width="0.8" height="${height}"><title>${day}: ${format(value)}</title></rect>`;
  });
  return html`<figure>
    <figcaption>${title} <b>${format(values.reduce((sum, value) => sum + value, 0))}</b></figcaption>
    <small>Highest day: ${format(highest)}</small>
    <svg class="${measure}" role="img" aria-label="${title} by day" viewBox="0 0 ${days.length} 100" preserveAspectRatio="none">${bars}</svg>
    <small class="axis"><span>${days[0]?.day ?? ""}</span><span>${days.at(-1)?.day ?? ""}</span></small>
  </figure>`;
}

function table(headings: readonly string[], rows: readonly (string | number | Html)[][]): Html {
  return html`<table>
    <tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr>
    ${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
  </table>`;
}

const NONE = html`<p class="quiet">None.</p>`;

function busiest(title: string, heading: string, askers: readonly Asker[]): Html {
  const rows = askers
    .slice(0, MOST_ROWS)
    .map(({ id, name = "", questions, costUsd }) => [
      html`<bdi>${name}</bdi> <small>${id}</small>`,
      questions,
      dollars(costUsd),
    ]);
  return html`<section>
    <h2>${title}</h2>
    ${rows.length > 0 ? table([heading, "Questions", "Cost"], rows) : NONE}
  </section>`;
}

function questions(
  title: string,
  { count, latest }: QuestionList,
  timeZone: string,
  explain: (detail: string) => Html,
): Html {
  const items = latest.map(
    ({ at, conversation, chatName = "", from, text, detail }) => html`<li>
      <small>${formatTime(at, timeZone)} · <bdi>${from}</bdi> in <bdi>${chatName}</bdi> ${conversation}</small>
      <p dir="auto">${text}</p>
      <small>${explain(detail)}</small>
    </li>`,
  );
  return html`<section>
    <h2>${title}: ${count}</h2>
    ${count > latest.length ? html`<p class="quiet">These are the latest ${latest.length}.</p>` : ""}
    ${count > 0 ? html`<ul>${items}</ul>` : NONE}
  </section>`;
}

export function reportPage(report: ActivityReport, timeZone: string): string {
  const { days } = report;
  const figures = days.map((it) => [it.day, it.questions, dollars(it.costUsd), it.failures]);
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Turnkeeper report</title>
  <style>${STYLE}</style>
</head>
<body>
  <h1>Turnkeeper report</h1>
  <p class="quiet">From ${days[0]?.day ?? ""} to ${days.at(-1)?.day ?? ""}, in ${timeZone}. A question is a message that asked the bot for an answer.</p>
  <div class="columns">
    ${chart("Questions", days, "questions")}
    ${chart("Cost", days, "costUsd")}
    ${chart("Failures", days, "failures")}
  </div>
  <details>
    <summary>The figures of each day</summary>
    ${table(["Day", "Questions", "Cost", "Failures"], figures)}
  </details>
  <div class="columns">
    ${busiest("Busiest chats", "Chat", report.chats)}
    ${busiest("Busiest people", "Person", report.people)}
  </div>
  ${questions("Handovers", report.handovers, timeZone, (reason) => html`The model's reason: <bdi>${reason}</bdi>`)}
  ${questions("Questions with no answer", report.unanswered, timeZone, (reason) => html`${REASONS[reason] ?? `The model's run failed: ${reason}.`}`)}
  ${questions("Questions for which search found nothing", report.missedSearches, timeZone, (queries) => html`The model searched for: <bdi>${queries}</bdi>`)}
</body>
</html>
`.markup;
}
