# Keeps a pull request open that turns the pending changesets into versions and changelogs.
# Merging it publishes the packages, but only if the repository has the secret NPM_TOKEN.
name: Release

on:
  push:
    branches: [main]

permissions: {}

concurrency: release

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
    env:
      TURBO_TELEMETRY_DISABLED: 1
    steps:
      - uses: actions/checkout@v5
        with:
          # Changelogs name the commit that added each changeset.
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: pnpm install --frozen-lockfile
      - uses: changesets/action@v1
        with:
          title: Version the packages
          commit: Version the packages
          version: pnpm release:version
          publish: ${{ secrets.NPM_TOKEN != '' && 'pnpm release:publish' || '' }}
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
