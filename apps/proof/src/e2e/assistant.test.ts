import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startCommand } from "@turnkeeper/testkit";
import { expect, test } from "vitest";
import {
  docxOf,
  paragraph,
  pdfLine,
  pdfOf,
} from "../../../../packages/auto-reply/test/documents.js";
import { MAIN } from "../rig.js";
import { inOrder, lastRequest, rigFor, running } from "./support.js";

const page = readFileSync(new URL("../../../../docs/assistant.md", import.meta.url), "utf8");
const MANUAL = JSON.parse(/<!-- tested -->\n```json\n(.*?)```/s.exec(page)[1]);
const chatTool = (name, input) => [{ tool: `mcp__chat__${name}`, input }];
const FILES = [
  {
    name: "lease.docx",
    mimeType: "application/zip",
    data: docxOf(paragraph("The deposit is 2400.")),
  },
  { name: "car.pdf", mimeType: "application/pdf", data: pdfOf(pdfLine("The deposit is 350.")) },
];

test("with default settings, a first request stays within 6 KB", async () => {
  const rig = await running("telegram");
  await rig.ask("Hello", { mention: false }, { chat: rig.ada.id });
  expect(Buffer.byteLength(lastRequest(rig).body)).toBeLessThan(6000);
});

test("the assistant of the manual keeps a fact, a briefing, a list and files through /new and a kill", async () => {
  const rig = await rigFor("telegram");
  const { model, ada } = rig;
  const direct = { chat: ada.id };
  const ask = (text, said = {}) => rig.ask(text, { mention: false, ...said }, direct);
  const order = (text) => rig.order(text, ada, direct);
  const env = { TZ: MANUAL.timeZone };
  await startCommand(MAIN, ["init", "--preset", "assistant"], { cwd: rig.dir, env }).exited;
  const written = readFileSync(join(rig.dir, "turnkeeper.json"), "utf8");
  expect(JSON.parse(written.replace(/^\s*\/\/.*$/gm, "").replace(/,(\s*})/g, "$1"))).toEqual(
    MANUAL,
  );
  writeFileSync(join(rig.dir, "SOUL.md"), "You are Jeeves.\n");
  const { telegram: _, ...config } = MANUAL;
  await rig.start(config);

  model.script(
    inOrder(
      chatTool("remember", { text: "Ada is vegan" }),
      chatTool("schedule", { cron: "0 8 * * 1-5", prompt: "Brief me" }),
      [{ tool: "Write", input: { file_path: "shopping.md", content: "oats" } }],
      "Noted.",
    ),
  );
  expect(await ask("I am vegan. Brief me on weekdays. Buy oats.", { files: FILES })).toContain(
    "Noted.",
  );
  expect(lastRequest(rig).system).toContain("Jeeves");
  expect(lastRequest(rig).tools).toEqual(expect.arrayContaining(["WebSearch", "WebFetch"]));
  await order("/timezone America/New_York");
  await order("/new");
  await rig.bot.end("SIGKILL");

  await rig.start(config);
  const readList = [{ tool: "Read", input: { file_path: "shopping.md" } }];
  model.script(inOrder([...readList, ...chatTool("recall", { query: "deposit" })], "Lentils."));
  await ask("What shall I cook?");
  const { history, toolResults } = lastRequest(rig);
  expect(history).toContain("Ada is vegan");
  for (const found of [/oats/, /lease\.docx[^<]*2400/, /car\.pdf[^<]*350/])
    expect(toolResults.join("\n")).toMatch(found);
  expect(await order("/schedules")).toMatch(
    /08:00 \(America\/New_York\), then every weekday at 08:00/,
  );

  const notes = join("notes", rig.conversation(direct).replaceAll(":", "_"));
  symlinkSync(join(rig.dir, "gone"), join(rig.dir, "data", notes, "link"));
  await rig.command(["backup", "copy"]);
  expect(readFileSync(join(rig.dir, "copy", notes, "shopping.md"), "utf8")).toBe("oats");
  expect(
    rig.files("../copy/notes").filter((path) => /received.*(docx|pdf)$/.test(path)),
  ).toHaveLength(2);
  await rig.command(["forget", rig.conversation(direct)]);
  expect(existsSync(join(rig.dir, "data", notes))).toBe(false);
});
