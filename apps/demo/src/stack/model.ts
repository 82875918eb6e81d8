import { type ModelStandIn, pinnedClaude, type Script, startModel } from "@turnkeeper/testkit";
import { reply } from "../script/script.js";

type Variables = Record<string, string>;

/** The user's credential, and the variables that say how to reach the API. */
export type OwnModel = Variables;

const CREDENTIALS = ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"];
const ROUTE = [
  ...["ANTHROPIC_BASE_URL", "NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"],
  ...["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"],
];

/** The only place that reads a credential, and only `--own-model` leads here. */
export function ownModelFrom(env: NodeJS.ProcessEnv): OwnModel {
  const credential = CREDENTIALS.find((name) => env[name]);
  if (!credential) {
    throw new Error(
      `--own-model needs ${CREDENTIALS.join(" or ")}. Set one, or leave the flag out to use the scripted model.`,
    );
  }
  return Object.fromEntries(
    [credential, ...ROUTE].flatMap((name) => (env[name] ? [[name, env[name]]] : [])),
  );
}

/** Another script than the demo's own, metered with a prompt cache on the clock `now`. */
export interface Scripted {
  script: Script;
  now(): number;
}

export interface Model {
  /** Absent when the model is the user's own. */
  scripted: ModelStandIn | undefined;
  /** The config's `claude` section. */
  claude: { command: string; env?: Variables };
  /** The bot's environment. A real credential is passed here, so that no file holds it. */
  env: Variables;
  /** Has the scripted model follow `script` while `during` runs. */
  misbehave<T>(script: Script, during: () => Promise<T>): Promise<T>;
}

export async function createModel(
  dir: string,
  own: OwnModel | undefined,
  other?: Scripted,
): Promise<Model> {
  if (own) {
    const { command } = pinnedClaude({ url: "", apiKey: "" }, dir);
    return { scripted: undefined, claude: { command }, env: own, misbehave: (_, run) => run() };
  }
  const usual: Script = other?.script ?? reply;
  const scripted = await startModel(usual, other && { promptCache: { now: other.now } });
  try {
    return {
      scripted,
      claude: pinnedClaude(scripted, dir),
      env: {},
      misbehave<T>(script: Script, during: () => Promise<T>): Promise<T> {
        // A compaction can begin at any pause, and is no part of the fault.
        scripted.script((request) => (request.compacting ? usual(request) : script(request)));
        return during().finally(() => scripted.script(usual));
      },
    };
  } catch (error) {
    await scripted.close();
    throw error;
  }
}
