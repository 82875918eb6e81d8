import { resolve } from "node:path";

export type Variables = Readonly<Record<string, string | undefined>>;

/** A way to log in. */
interface Login {
  /** The variables that this login needs. */
  names: RegExp;
  /** The variables among `names` that say who logs in. */
  credentials: RegExp;
}

const ANTHROPIC = /^(ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_OAUTH_TOKEN)$/;

/** The cloud providers, each under the variable that turns it on. */
const PROVIDERS: Readonly<Record<string, Login>> = {
  CLAUDE_CODE_USE_BEDROCK: {
    names: /^(AWS_|ANTHROPIC_BEDROCK_|CLAUDE_CODE_SKIP_BEDROCK_AUTH$)/,
    credentials:
      /^AWS_(ACCESS_KEY_ID|SECRET_ACCESS_KEY|SESSION_TOKEN|PROFILE|BEARER_TOKEN_BEDROCK|ROLE_ARN|WEB_IDENTITY_TOKEN_FILE)$/,
  },
  CLAUDE_CODE_USE_VERTEX: {
    names:
      /^(ANTHROPIC_VERTEX_|VERTEX_REGION_|GOOGLE_CLOUD_|(CLOUD_ML_REGION|GCLOUD_PROJECT|CLOUDSDK_CONFIG|GOOGLE_APPLICATION_CREDENTIALS|CLAUDE_CODE_SKIP_VERTEX_AUTH)$)/,
    credentials: /^(GOOGLE_APPLICATION_CREDENTIALS|CLOUDSDK_CONFIG)$/,
  },
  CLAUDE_CODE_USE_FOUNDRY: {
    names:
      /^(ANTHROPIC_FOUNDRY_|AZURE_(CLIENT|TENANT|FEDERATED|AUTHORITY)_|(IDENTITY_ENDPOINT|IDENTITY_HEADER|CLAUDE_CODE_SKIP_FOUNDRY_AUTH)$)/,
    credentials: /^(ANTHROPIC_FOUNDRY_(API_KEY|AUTH_TOKEN)|AZURE_(CLIENT|FEDERATED)_.+)$/,
  },
};

const ALWAYS = [
  /^(PATH|HOME|USER|LANG|LC_ALL|TZ|TMPDIR)$/,
  /^(HTTP_PROXY|HTTPS_PROXY|NO_PROXY|http_proxy|https_proxy|no_proxy)$/,
  /^(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|CLAUDE_CODE_(CERT_STORE|CLIENT_(CERT|KEY|KEY_PASSPHRASE)))$/,
  /^ANTHROPIC_(BASE_URL|CUSTOM_HEADERS|(DEFAULT_[A-Z]+_|SMALL_FAST_)?MODEL)$/,
];

/** Variables that name a file. The CLI runs in another folder, where a relative path leads nowhere. */
const FILES =
  /(_FILE|_CA_CERTS|_CA_BUNDLE|_CERTIFICATE_PATH|_CLIENT_CERT|_CLIENT_KEY|_APPLICATION_CREDENTIALS)$/;

/** A line of ANTHROPIC_CUSTOM_HEADERS that logs in. */
export const LOGIN_HEADER: RegExp = /^\s*(authorization|x-api-key)\s*:/im;

/**
 * The part of this program's environment that the CLI gets. The CLI ranks logins by kind, so where
 * the operator has chosen one, no inherited login is passed on that could outrank it.
 */
export function inherit(outer: Variables, operator: Variables): Variables {
  const given = (names: RegExp): boolean =>
    Object.keys(operator).some((name) => operator[name] && names.test(name));
  const switches = Object.keys(PROVIDERS);
  const choseLogin =
    given(ANTHROPIC) ||
    usesCloud(operator) ||
    LOGIN_HEADER.test(operator.ANTHROPIC_CUSTOM_HEADERS ?? "");
  // A cloud's credentials stay out of the model's reach unless that cloud is in use.
  const inUse = Object.entries(PROVIDERS).filter(([name]) =>
    isOn(operator[name] ?? (choseLogin ? undefined : outer[name])),
  );
  const passes = (name: string): boolean =>
    ALWAYS.some((names) => names.test(name)) ||
    (!choseLogin && (ANTHROPIC.test(name) || switches.includes(name))) ||
    inUse.some(
      ([, { names, credentials }]) =>
        names.test(name) && !(credentials.test(name) && given(credentials)),
    );

  const inherited: Record<string, string | undefined> = {};
  for (const name of Object.keys(outer).filter(passes)) {
    const value = outer[name];
    inherited[name] = value && FILES.test(name) ? resolve(value) : value;
  }
  if (choseLogin)
    inherited.ANTHROPIC_CUSTOM_HEADERS = outer.ANTHROPIC_CUSTOM_HEADERS?.split("\n")
      .filter((line) => !LOGIN_HEADER.test(line))
      .join("\n");
  return inherited;
}

const isOn = (value: string | undefined): boolean => /^\s*(1|true|yes|on)\s*$/i.test(value ?? "");

export const usesCloud = (env: Variables): boolean =>
  Object.keys(PROVIDERS).some((name) => isOn(env[name]));
