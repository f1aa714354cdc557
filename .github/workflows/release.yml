name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    # Trixie's file system tools can read the current Raspberry Pi OS. The card image needs loop devices.
    container:
      image: golang:1.26-trixie
      options: --privileged --volume /dev:/dev
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD"
      - name: Check that the tag is the changelog's version
        run: test "$GITHUB_REF_NAME" = "v$(make -s version)"
      - run: make release URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release
          compression-level: 0

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist/release
      - run: awk '/^## / { versions++; next } versions == 1' CHANGELOG.md >dist/notes.md
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file dist/notes.md dist/release/*
        env:
          GH_TOKEN: ${{ github.token }}
