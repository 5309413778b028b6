# Builds the addon for each platform, packs all of them into one tarball, and tries that tarball on each.
# Publishing it is left to a person: npm publish lexitail-VERSION.tgz
#
# Really tested so far: the prebuild, the tarball and its install on Linux x64, by `npm run test:install`.
# This workflow itself has never run, and nothing has been built on macOS or Windows.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  prebuild:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26-intel, macos-26, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm ci --ignore-scripts
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: npm run prebuilds:portable
      - if: runner.os != 'Linux'
        run: npm run prebuilds
      - uses: actions/upload-artifact@v4
        with:
          name: prebuild-${{ matrix.os }}
          path: prebuilds
          if-no-files-found: error

  pack:
    needs: prebuild
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - uses: actions/download-artifact@v4
        with:
          pattern: prebuild-*
          path: prebuilds
          merge-multiple: true
      - run: npm ci
      - run: npx publint --strict
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: lexitail-*.tgz

  try:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26-intel, macos-26, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - uses: actions/download-artifact@v4
        with:
          name: tarball
      # With no scripts nothing is compiled, so this runs the prebuild.
      - run: npm install --ignore-scripts ./lexitail-*.tgz
      - run: npx --no lexitail analyze --demo
