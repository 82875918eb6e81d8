import { expect, it, onTestFinished, vi } from "vitest";
import { setScene } from "../../test/scene.js";

const text = (text, style) => ({ type: "text", text, ...(style && { style }) });
const FILE = { part: { text: "" }, file: { name: "a.txt", data: Buffer.from("a") } };

it("writes Markdown as rich text", async () => {
  const { chat, send } = await setScene();
  await send(
    "# Title\n**a _b_** `c` [d](https://d.example/) https://e.example.\n> f\n```js\ng\n```\n- h",
  );
  const sections = [
    [
      "section",
      text("Title", { bold: true }),
      text("\n"),
      text("a ", { bold: true }),
      text("b", { bold: true, italic: true }),
      text(" "),
      text("c", { code: true }),
      text(" "),
      { type: "link", url: "https://d.example/", text: "d" },
      text(" "),
      { type: "link", url: "https://e.example", text: "https://e.example" },
      text("."),
    ],
    ["quote", text("f")],
    ["preformatted", text("g")],
    ["section", text("• "), text("h")],
  ].map(([type, ...elements]) => ({ type: `rich_text_${type}`, elements }));
  expect(chat.blocks(chat.posts()[0])).toEqual([{ type: "rich_text", elements: sections }]);
});

it.each(["<&>", "**a** b ", "[a](https://a.example/long/address) ", "语", "> a\n\n```\nb\n```\n"])(
  "cuts a long run of %j into parts that can be posted and edited",
  async (piece) => {
    const { channel, send } = await setScene();
    const { id } = await send("draft");
    const parts = channel.render(piece.repeat(1400));
    expect(parts.length).toBeGreaterThan(1);
    const buttons = [{ label: "x".repeat(100), value: "tk:1" }];
    for (const part of [parts[0], parts.at(-1)])
      expect(await send("", { part, buttons, replace: id })).toEqual({ outcome: "sent", id });
  },
);

it("pings those whom it is told to, and nobody whom the text names", async () => {
  const { chat, send, bob } = await setScene();
  const loud = `<!channel> @here <!everyone|all> <@${bob.id}> <!subteam^S1> \`<!here>\` &lt;!channel&gt;`;
  const { id } = await send(loud, { buttons: [{ label: "<!here>", value: "tk:1" }] });
  await send(loud, { plain: true });
  await send(`${loud} again`, { replace: id });
  await send(loud, { ping: ["U0ANN", "S0OPS"] });
  expect(chat.posts().map(chat.pinged)).toEqual([[], [], ["U0ANN", "S0OPS"]]);
  expect(chat.posts()[1].text).toBe(loud.replaceAll("`", ""));
});

it("finds a lost post by its key, among posts with the same words and after its root has gone", async () => {
  const { chat, send, say, under, group } = await setScene();
  const [kept, gone] = [say(group, "a"), say(group, "b")];
  chat.remove(group, gone);
  for (const place of [under(kept), under(gone)]) {
    const again = { place, key: "lost", firstTriedAt: Date.now() };
    await send("yes", { place });
    chat.sabotage(() => ({ type: "lost-response" }));
    expect(await send("yes", again)).toMatchObject({ outcome: "unknown" });
    chat.sabotage(undefined);
    chat.intercept((method) =>
      method.startsWith("conversations.") ? "internal_error" : undefined,
    );
    expect(await send("yes", again)).toMatchObject({ outcome: "later" });
    chat.intercept(undefined);
    expect(await send("yes", again)).toEqual({ outcome: "sent", id: chat.posts().at(-1).id });
  }
  expect(chat.posts()).toHaveLength(4);
});

it("posts a file once, whether the answer or the request was lost", async () => {
  const { chat, send } = await setScene();
  for (const type of ["lost-response", "lost-request"]) {
    chat.sabotage(() => ({ type }));
    await send("", { ...FILE, key: type });
    chat.sabotage(undefined);
    const again = { ...FILE, key: type, firstTriedAt: Date.now() };
    if (type === "lost-request") {
      const { waitMs } = await send("", again);
      vi.setSystemTime(Date.now() + waitMs);
      onTestFinished(() => void vi.useRealTimers());
    }
    expect(await send("", again)).toEqual({ outcome: "sent", id: chat.posts().at(-1).id });
  }
  expect(chat.posts()).toHaveLength(2);
});

it("names the remedy for a refusal", async () => {
  const { chat, send, group } = await setScene({ standIn: { scopes: ["chat:write"] } });
  expect(await send("", FILE)).toMatchObject({
    outcome: "refused",
    reason: expect.stringContaining("Add the scope files:write"),
  });
  chat.kick(group);
  expect((await send("hi")).reason).toContain("/invite");
});

it.each(["invalid_auth", "token_revoked", "account_inactive"])(
  "keeps a post for the next token after %s",
  async (code) => {
    const { chat, send } = await setScene();
    chat.intercept(() => code);
    expect(await send("hi")).toMatchObject({
      outcome: "later",
      reason: expect.stringContaining("token"),
    });
  },
);

/** Holds the next post up on its way, until the function that it resolves to is called. */
const holdUpNextPost = (chat) =>
  new Promise((held) => {
    chat.sabotage(() => {
      chat.sabotage(undefined);
      return new Promise((release) => held(release));
    });
  });

it("takes back a post that was held up until a retry had posted the part", async () => {
  const { chat, send } = await setScene();
  const [held, firstTriedAt] = [holdUpNextPost(chat), Date.now()];
  const late = send("hi", { key: "k" });
  const release = await held;
  vi.setSystemTime(Date.now() + 10_000);
  onTestFinished(() => void vi.useRealTimers());
  const retry = await send("hi", { key: "k", firstTriedAt });
  release();
  expect(await late).toEqual(retry);
  expect(chat.posts().map(({ id }) => id)).toEqual([retry.id]);
});

it("takes back such a post also if its answer is lost", async () => {
  const { chat, send } = await setScene();
  const [held, firstTriedAt] = [holdUpNextPost(chat), Date.now()];
  const late = send("hi", { key: "k" });
  const release = await held;
  vi.setSystemTime(Date.now() + 10_000);
  onTestFinished(() => void vi.useRealTimers());
  const retry = await send("hi", { key: "k", firstTriedAt });
  release({ type: "lost-response" });
  expect(await late).toMatchObject({ outcome: "unknown" });
  expect(chat.posts().map(({ id }) => id)).toEqual([retry.id]);
});

it("takes back a retry if the first attempt arrived just after the lookup", async () => {
  const { chat, send } = await setScene();
  const held = holdUpNextPost(chat);
  const retry = send("hi", { key: "k", firstTriedAt: Date.now() });
  const release = await held;
  const first = await send("hi", { key: "k" });
  release();
  expect(await retry).toEqual(first);
  expect(chat.posts().map(({ id }) => id)).toEqual([first.id]);
});
