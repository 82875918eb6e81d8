import { expect, test, vi } from "vitest";
import { ADA, BOB, never, pass, startScene } from "../../../test/scene.js";

const FILE = { path: "cart.js", change: "modified", lines: { added: 1, removed: 1 } };
const CHANGES = { files: [FILE], hidden: 0, leftOut: [] };
const STATUS = { project: "shop", repository: { branch: "main", changedFiles: 2 } };

/** The model runs each `$command` of its request, and edits `cart.js` for the word "edit". */
async function coding(overrides = {}, options = {}) {
  const order = [];
  const port = {
    status: vi.fn(async () => STATUS),
    begin: vi.fn(async () => order.push("begin") && { isWorktree: false }),
    end: vi.fn(async () => order.push("end") > 0),
    diff: vi.fn(async () => ({ ...CHANGES, patch: Buffer.from("-a\n+b\n") })),
    planUndo: vi.fn(async () => ({ ...CHANGES, conflicts: [] })),
    undo: vi.fn(async () => ({ ...CHANGES, conflicts: [] })),
    ...overrides,
  };
  const scene = await startScene(
    async ({ input, perform, wait }) => {
      const asked = input.slice(input.lastIndexOf("<chat-message"));
      const effect = () => void order.push("act");
      const view = { kind: "change", path: "cart.js", before: "a", after: "b" };
      if (asked.includes("\nedit")) await perform("Edit", { n: order.length }, { view, effect });
      for (const [, command] of asked.matchAll(/\$([\w ]+)/g))
        await perform("Bash", { command }, { view: { kind: "command", command }, effect });
      if (asked.includes("edit hang")) await wait();
      return "Done.";
    },
    {
      profile: "shop",
      channel: { admins: [ADA.id] },
      wrapRunner: (runner) => ({
        ...runner,
        profile: () => ({ hasWorkspace: true }),
        workspaces: port,
      }),
      ...options,
    },
  );
  const ask = async (text, message) => scene.say(text, message).then(() => scene.texts().at(-1));
  const offer = () => scene.chat.posts().findLast(({ text }) => text.includes("Take back"));
  const press = (label, by = ADA) => scene.chat.press(offer(), label, by).finally(() => pass());
  return { scene, port, order, ask, offer, press };
}

test("only a turn that acts gets snapshots, one before its calls and one after", async () => {
  const { scene, order, ask } = await coding();
  expect(await ask("/diff")).toMatch(/^No changes/);
  await scene.say("edit $make");
  await scene.say("thanks");
  expect(order).toEqual(["begin", "act", "act", "end"]);
  expect(await ask("/diff")).toMatch(/`cart.js`: modified, \+1 −1\n\n```diff\n-a\n\+b\n```$/);
  expect(await ask("/status")).toMatch(/Project: `shop`\nBranch: `main`\nChanged files: 2/);
  expect(scene.runner.requests).toHaveLength(2);
});

test("a long patch is sent as a file", async () => {
  const patch = Buffer.from("+line\n".repeat(1000));
  const { scene } = await coding({ diff: async () => ({ ...CHANGES, patch }) });
  await scene.say("edit");
  await scene.say("/diff");
  const { file } = scene.chat.posts().at(-1);
  expect([file.name, String(Buffer.from(file.data))]).toEqual(["changes.diff", String(patch)]);
});

test("an undo is confirmed, lists what it leaves, survives a crash, and is told once", async () => {
  const { scene, port, ask, press, offer } = await coding();
  await scene.say("edit");
  await scene.say("edit $make,$git push");
  expect(await ask("/undo")).toMatch(/cannot take back.*\n- `git push`\n- `make`$/);
  expect(await press("Undo", BOB)).toBe("Only an admin can do that.");
  expect(port.undo).not.toHaveBeenCalled();

  port.undo.mockImplementationOnce(never);
  await press("Undo");
  await scene.say("and now?");
  expect(scene.runner.requests).toHaveLength(2);
  await scene.crash();
  await scene.restart();
  expect(scene.texts().slice(-2)).toEqual([expect.stringMatching(/^Undone/), "Done."]);
  expect(offer().text).toMatch(/Chosen by `Ada`: Undo$/);
  await scene.say("and then?");
  expect(scene.inputs().map((input) => /undone.*cart.js/.test(input))).toEqual([
    false,
    false,
    true,
    false,
  ]);

  await scene.say("/undo");
  await scene.say("/undo yes");
  const turns = port.begin.mock.calls.map(([, turn]) => turn);
  expect(port.undo.mock.calls.map(([, turn]) => turn)).toEqual([turns[1], turns[1], turns[0]]);
  expect(await ask("/undo")).toMatch(/^No changes/);
});

test("an undo warns that it takes back people's edits too, and says how to get those back", async () => {
  const undo = async () => ({ ...CHANGES, conflicts: [], recovery: "git show abc:FILE" });
  const { ask } = await coding({ undo });
  await ask("edit");
  expect(await ask("/undo")).toContain("what people edited while it ran");
  expect(await ask("/undo yes")).toMatch(/^Undone.+`git show abc:FILE`$/s);
});

test("an offer ends with Cancel, with a conflict, or with the next turn", async () => {
  const { scene, port, ask, press, offer } = await coding();
  await scene.say("edit");
  await scene.say("/undo");
  await press("Cancel");
  expect(scene.texts().at(-1)).toBe("Nothing was taken back.");
  await scene.say("/undo");
  await scene.say("edit");
  expect(offer().text).toMatch(/Closed without an answer.$/);
  expect(await ask("/undo yes")).toMatch(/^Take back/);
  expect(port.undo).not.toHaveBeenCalled();
  port.undo.mockResolvedValue({ ...CHANGES, conflicts: ["cart.js"] });
  await press("Undo");
  expect(scene.texts().at(-1)).toMatch(/conflict with it in: `cart.js`/);
  await scene.say("so?");
  expect(scene.inputs().at(-1)).not.toContain("undone");
});

test("a turn that a crash cut short keeps its first snapshot, and gets its last without a run", async () => {
  const { scene, order, ask } = await coding({}, { limits: { attempts: 1 } });
  await scene.say("edit hang");
  expect(await ask("/undo")).toMatch(/^A turn is under way/);
  await scene.crash();
  order.length = 0;
  await scene.restart();
  expect(order).toEqual(["end"]);
  expect(await ask("/undo")).toMatch(/^Take back/);
});

test("a folder without git, and a snapshot that fails, are said plainly", async () => {
  const { scene, port, ask } = await coding({ status: async () => ({ project: "shop" }) });
  port.begin.mockResolvedValueOnce(undefined).mockRejectedValueOnce(new Error("disk full"));
  await scene.say("edit");
  expect(await ask("/diff")).toMatch(/not a git repository/);
  expect(await ask("edit")).toBe("Done.");
  expect(await ask("/undo")).toMatch(/no snapshots of that turn/);
  expect(scene.reported("snapshot-failed")).toEqual([expect.stringContaining("disk full")]);
});

test("another machine says where the work is, until /new gives it up", async () => {
  const { scene, port, ask } = await coding({ begin: async () => ({ isWorktree: true }) });
  await scene.say("edit");
  await scene.restart({ wrapHold: (hold) => ({ ...hold, machine: "other" }) });
  for (const text of ["/diff", "/undo", "/status", "edit"])
    expect(await ask(text)).toMatch(/on another machine/);
  expect([scene.runner.requests.length, port.diff.mock.calls, port.planUndo.mock.calls]).toEqual([
    1,
    [],
    [],
  ]);
  await scene.say("/new");
  expect(await ask("edit")).toBe("Done.");
});
