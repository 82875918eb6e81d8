import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { endpointTranscriber } from "./endpoint.js";
import { findProgram, programTranscriber } from "./program.js";

afterEach(() => vi.unstubAllEnvs());

const audio = (signal = new AbortController().signal) => ({
  data: Buffer.from("OggS voice"),
  mimeType: "audio/ogg; codecs=opus",
  signal,
});

async function service(status, answer) {
  vi.stubEnv("no_proxy", "127.0.0.1");
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const form = await new Response(await buffer(request), { headers }).formData();
    requests.push({ url, authorization: headers.authorization, ...Object.fromEntries(form) });
    response.writeHead(status).end(answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, root: `http://127.0.0.1:${server.address().port}` };
}

test.each(["/v1", "/v1/audio/transcriptions"])("%s gets a form, with the key", async (path) => {
  const { requests, root } = await service(200, '{"text":" Hei. "}');
  const transcribe = await endpointTranscriber({
    url: root + path,
    model: "ears-2",
    key: "sk-made-up",
    language: "no",
  });
  expect(await transcribe(audio())).toBe("Hei.");
  expect(requests).toMatchObject([
    {
      url: "/v1/audio/transcriptions",
      authorization: "Bearer sk-made-up",
      model: "ears-2",
      language: "no",
      file: { name: "voice.ogg" },
    },
  ]);
  expect(await requests[0].file.text()).toBe("OggS voice");
});

test.each([
  [401, '{"error":{"message":"Incorrect API key provided: SECRET"}}', /401.*transcribe\.key/],
  [404, "SECRET", /404.*transcribe\.url/],
  [200, "<html>SECRET", /not JSON/],
])("an answer of %i names the remedy, and is not quoted", async (status, answer, remedy) => {
  const transcribe = await endpointTranscriber({
    url: (await service(status, answer)).root,
    model: "ears-2",
  });
  const { message } = await transcribe(audio()).catch((error) => error);
  expect(message).toMatch(remedy);
  expect(message).not.toContain("SECRET");
});

const node = (script, secrets = []) =>
  programTranscriber([process.execPath, "-e", script, "{file}"], { cwd: tmpdir(), secrets });

test("a program gets the audio in a file that is then removed, and no key", async () => {
  vi.stubEnv("TK_TOKEN", "1:SECRET");
  const script = `const [, file] = process.argv;
    console.log([file, fs.readFileSync(file), process.env.TK_TOKEN].join("|"))`;
  const [file, ...rest] = (await node(script, ["1:SECRET"])(audio())).split("|");
  expect(rest).toEqual(["OggS voice", ""]);
  expect([file.endsWith("voice.ogg"), existsSync(file)]).toEqual([true, false]);
});

test("a program that fails, says nothing, is missing or is stopped is an error", async () => {
  await expect(node("console.log('half'); process.exit(3)")(audio())).rejects.toThrow("with 3.");
  await expect(node("0")(audio())).rejects.toThrow("printed nothing");
  const missing = programTranscriber(["./no-such", "{file}"], { cwd: tmpdir(), secrets: [] });
  await expect(missing(audio())).rejects.toThrow(/no-such did not run.*ENOENT/);
  await expect(node("setInterval(Date, 99)")(audio(AbortSignal.timeout(50)))).rejects.toThrow(
    "aborted",
  );
});

test("a program is found by its path or its name, unless it cannot be run", async () => {
  const [folder, name] = [dirname(process.execPath), basename(process.execPath)];
  vi.stubEnv("PATH", `/nowhere:${folder}`);
  expect(await findProgram([name], tmpdir())).toBe(process.execPath);
  expect(await findProgram([`./${name}`], folder)).toBe(process.execPath);
  for (const written of ["no-such-program", `./${name}`, import.meta.filename])
    await expect(findProgram([written], tmpdir())).rejects.toThrow("missing, or is not executable");
});

const hasFfmpeg = spawnSync("ffmpeg", ["-version"]).status === 0;

/** A stand-in for whisper-cli, which needs a model. It prints the format of its WAV file. */
const WHISPER = `#!${process.execPath}
const wav = require("node:fs").readFileSync(process.argv[process.argv.indexOf("--file") + 1]);
const [channels, rate, bits] = [wav.readUInt16LE(22), wav.readUInt32LE(24), wav.readUInt16LE(34)];
console.log(wav.toString("ascii", 8, 12), channels, rate, bits, Math.round(wav.length / 32000));`;

test.runIf(hasFfmpeg || process.env.TURNKEEPER_REQUIRE_FFMPEG)(
  "the manual's script turns Ogg Opus into the WAV that whisper-cli reads",
  async () => {
    const cwd = mkdtempSync(join(tmpdir(), "turnkeeper-whisper-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, "whisper-cli"), WHISPER, { mode: 0o755 });
    vi.stubEnv("PATH", `${cwd}:${process.env.PATH}`);
    const script = join(import.meta.dirname, "../../../../deploy/transcribe.sh");
    const transcribe = programTranscriber([script, "{file}"], { cwd, secrets: [] });
    const threeSeconds = "-loglevel error -f lavfi -i sine=duration=3 -ac 2 -c:a libopus -f ogg -";
    const data = execFileSync("ffmpeg", threeSeconds.split(" "));
    expect(await transcribe({ ...audio(), data })).toBe("WAVE 1 16000 16 3");
    await expect(transcribe(audio())).rejects.toThrow("transcribe.sh ended with");
  },
);
