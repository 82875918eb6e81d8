import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { compile } from "../../test/program.js";
import { A, closing, folder } from "../../test/support.js";
import { openFolder } from "../database/disk.js";
import { createStore } from "../store.js";

test("a file that runs out of room part-way is refused for good, and leaves nothing", async () => {
  const disk = openFolder(folder());
  const store = closing(createStore(() => disk));
  disk.db.exec("PRAGMA max_page_count = 1000");
  const refusal = { kind: "permanent", message: expect.stringContaining("no room") };
  await expect(store.files(A).put("1", Buffer.alloc(9e6))).rejects.toMatchObject(refusal);
  expect([await store.files(A).list(), store.health()]).toEqual([[], undefined]);
  await store.files(A).put("2", Buffer.alloc(3e6));
});

/** Runs the rest of its arguments with a disk of 50 MB at the first, which only that process sees. */
const SMALL_DISK = [
  "unshare",
  "-rm",
  "sh",
  "-c",
  'mount -t tmpfs -o size=50m none "$0" && exec "$@"',
];
const canMount =
  spawnSync("unshare", [...SMALL_DISK.slice(1), import.meta.dirname, "true"]).status === 0;

test.runIf(canMount)(
  "on a small disk, a large file stops no chat, and a full one no search",
  async () => {
    const program = await compile(
      "sqlite",
      `import { rmSync, statfsSync, writeFileSync } from "node:fs";
     import { sqlite } from "@turnkeeper/sqlite";
     const dir = process.argv[2];
     const store = sqlite(dir);
     const say = (chat, key) => store.record("t:1:" + chat, "" + key,
       { type: "said", at: 1, reply: 1, text: "heron nests ".repeat(50) + "word" + key });
     const show = (what, result) => result.then(
       (value) => console.log(what, value ?? "done"),
       (error) => console.log(what, error.kind ?? error.message.split(". ").at(-1)));
     const fill = (leave) => {
       const { bavail, bsize } = statfsSync(dir);
       writeFileSync(dir + "/filler", Buffer.alloc(bavail * bsize - leave), { flag: "a" });
     };
     await Promise.all(Array.from({ length: 3000 }, (_, key) => say("a", key)));
     await show("large file", store.files("t:1:a").put("1", Buffer.alloc(45e6)));
     await show("small file", store.files("t:1:a").put("2", Buffer.alloc(2e6)));
     await show("other chat", say("b", 1));
     await store.forget("t:1:b");
     fill(1e6);
     await show("forget", store.forget("t:1:b"));
     await show("other chat", say("c", 1));
     fill(0);
     const query = { terms: ["herons", "nest", "word"], after: 0, before: 9999, limit: 5 };
     await show("search", store.search("t:1:a", query).then(({ length }) => length));
     rmSync(dir + "/filler");
     await show("purge", store.purge());
     await store.close();`,
    );
    onTestFinished(program.remove);
    const dir = folder();
    const run = program.start({
      args: [dir],
      env: { PATH: process.env.PATH },
      under: [...SMALL_DISK, dir],
    });
    expect(await run.ended).toEqual({ code: 0, stderr: "" });
    expect(run.lines).toEqual([
      "large file permanent",
      "small file done",
      "other chat true",
      "forget Free some disk space.",
      "other chat true",
      "search 5",
      "purge done",
    ]);
  },
);
