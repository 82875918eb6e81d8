# From the repository's root: docker build -f deploy/Dockerfile -t turnkeeper .

FROM node:22-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN npm install --global "$(node -p "require('./package.json').packageManager")" \
 && pnpm install --frozen-lockfile --ignore-scripts \
 && pnpm --filter @turnkeeper/cli build \
 && pnpm --filter @turnkeeper/cli deploy --prod --legacy --ignore-scripts /opt/turnkeeper \
 && npm install --global --prefix /opt/claude --allow-scripts=@anthropic-ai/claude-code \
      "@anthropic-ai/claude-code@$(node -p "require('./package.json').devDependencies['@anthropic-ai/claude-code']")"

FROM node:22-bookworm-slim
# git is for workspaces. tini reaps what the CLI's tools leave behind, and passes signals on.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates git tini \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/turnkeeper /opt/turnkeeper
COPY --from=build /opt/claude /opt/claude
RUN ln -s /opt/turnkeeper/dist/main.js /usr/local/bin/turnkeeper \
 && ln -s /opt/claude/bin/claude /usr/local/bin/claude \
 && turnkeeper --version && claude --version \
 && install -d -o node -g node -m 700 /bot

# The config, .env and the data folder.
VOLUME /bot
WORKDIR /bot
USER node

HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:9464/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "turnkeeper"]
CMD ["run", "--monitor-port", "9464"]
