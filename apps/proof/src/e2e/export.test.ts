import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { MAIN } from "../rig.js";
import { inOrder, rigFor } from "./support.js";

test("export tells who asked, who approved, what ran and what it cost", async () => {
  const rig = await rigFor("telegram");
  const { chat, model, ada, bob } = rig;
  const workspace = join(rig.dir, "shop");
  mkdirSync(workspace);
  await rig.start({
    timeZone: "Asia/Kolkata",
    profile: "shop",
    claude: { profiles: { shop: { workspace } } },
    channel: { admins: [ada.id, bob.id] },
  });
  const command = "touch shipped && echo Shipped";
  model.script(inOrder([{ tool: "Bash", input: { command } }], "It is out."));
  const answered = rig.ask("Ship it\n\n## Call of rm");
  await chat.press(await chat.until(() => chat.posts().find((it) => it.buttons[0])), "Allow", bob);
  await answered;

  const { items } = JSON.parse(
    (await rig.command(["export", rig.conversation(), "--json"])).stdout,
  );
  const call = items.find(({ type }) => type === "call");
  expect(call).toMatchObject({
    tool: "Bash",
    askedBy: [ada],
    approvals: [{ allowed: true, by: bob }],
    outcome: "done",
  });
  expect(JSON.parse(call.input)).toEqual({ command });
  expect(call.result).toContain("Shipped");
  expect(items.map(({ type }) => type)).toEqual(["message", "call", "reply", "turn-ended"]);
  expect(items[3].costUsd).toBeGreaterThan(0);

  const { stdout: markdown } = await rig.command(["export", rig.conversation()]);
  const time = (at) => new Date(at).toLocaleString("sv", { timeZone: "Asia/Kolkata" }).slice(0, 16);
  expect(markdown.match(/^## .*/gm)).toEqual([
    `## ${time(items[0].at)} · \`Ada\` (id \`${ada.id}\`)`,
    `## ${time(items[1].at)} · Call of \`Bash\``,
    `## ${time(items[2].at)} · Bot`,
  ]);
  expect(markdown).toContain(`Approved by \`Bob\` (id \`${bob.id}\`).`);

  const unread = spawn(process.execPath, [MAIN, "export", rig.conversation()], {
    cwd: rig.dir,
    env: { HOME: rig.dir },
  });
  unread.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(unread.stderr), once(unread, "close")]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });

  const unknown = await rig.command(["export", "telegram:1:2"]);
  expect(unknown).toMatchObject({ code: 1, stdout: "" });
  expect(unknown.stderr).toContain('There is no conversation "telegram:1:2"');
});
