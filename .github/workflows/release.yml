# Builds everything that a release ships. For a tag, it attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: .ci/run

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: scripts/studio
      - run: scripts/npm-package
      - run: mkdir dist && cp target/studio/turnwright-studio.html target/npm/*.tgz dist
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist

  native:
    strategy:
      matrix:
        include:
          - { runner: windows-2022, target: x86_64-pc-windows-msvc, binary: turnwright.exe }
          - { runner: macos-14, target: aarch64-apple-darwin, binary: turnwright }
          # A binary runs on no glibc older than the one that it was built with.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, binary: turnwright }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.target }}
      BINARY: ${{ matrix.binary }}
    steps:
      # The built-in games are embedded, and their bytes are part of every log.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - name: Build the command, and try it
        run: |
          cargo build --locked --profile dist --package turnwright-cli
          "target/dist/$BINARY" solve boss --engine native
          mkdir dist turnwright
          cp "target/dist/$BINARY" README.md LICENSE-APACHE LICENSE-MIT turnwright
          python -m zipfile --create "dist/turnwright-$PLATFORM.zip" turnwright
          rm -r turnwright
      - name: Build the wheel, and try it
        run: |
          python -m pip install 'maturin>=1.9,<2'
          maturin build --locked --profile dist --out dist
          python -m pip install dist/*.whl
          python -P -c 'import turnwright; print(turnwright.Game("boss").solve().rounds)'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [test, web, native]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
