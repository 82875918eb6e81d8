// The rules are tested in auto-reply's `effects/run/calls.test.ts`. This is their wiring to the real CLI.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { inOrder, lastRequest, rigFor } from "./support.js";

test("an invoice that is paid in a session's first turn is paid once through a kill", async () => {
  const rig = await rigFor("telegram");
  const { chat, model, ada } = rig;
  const workspace = join(rig.dir, "shop");
  mkdirSync(workspace);
  const config = {
    profile: "shop",
    claude: { profiles: { shop: { workspace, sandbox: false } } },
    channel: { admins: [ada.id] },
  };
  const ledger = join(workspace, "ledger");
  const posted = (part) =>
    chat.until(() => chat.posts(rig.group).findLast(({ text }) => text.includes(part)));
  const bash = (command, description) => [{ tool: "Bash", input: { command, description } }];
  // The command pays and then hangs, so the kill comes before anybody knows its outcome.
  const payment = "echo invoice-7 >> ledger; sleep 60";

  model.script(inOrder(bash("cat ../turnkeeper.json", "Look"), bash(payment, "Pay the invoice")));
  await rig.start(config);
  rig.say("Pay invoice 7");
  await chat.press(await posted("turnkeeper.json"), "Allow", ada);
  await chat.press(await posted("invoice-7"), "Allow", ada);
  await vi.waitUntil(() => existsSync(ledger), { timeout: 30_000 });
  await rig.bot.end("SIGKILL");

  model.script(inOrder(bash(payment, "Settle invoice 7"), "It may be paid already."));
  await rig.start(config);
  const question = await posted("may have run before the restart");
  const { input } = lastRequest(rig);
  expect(input).toMatch(
    /turnkeeper\.json.* => done: .*\[redacted\].*\n.*invoice-7.* => OUTCOME UNKNOWN/,
  );
  expect(input).not.toContain(chat.token);
  await chat.press(question, "Skip", ada);
  await posted("It may be paid already.");
  expect(lastRequest(rig).toolResults.join()).toContain("This call was not run");
  expect(readFileSync(ledger, "utf8")).toBe("invoice-7\n");
}, 120_000);
