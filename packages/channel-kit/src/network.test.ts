import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it } from "vitest";
import { neverConnected } from "./index.js";

it("tells a refused connection from one that was cut after the request", async () => {
  const server = createServer((request) => request.socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const cut = await fetch(url).catch((error) => error);
  await once(server.close(), "close");
  const refused = await fetch(url).catch((error) => error);
  const both = new AggregateError([refused, cut]);
  expect([refused, cut, both].map(neverConnected)).toEqual([true, false, false]);
});
