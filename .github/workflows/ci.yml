name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # The scripts install Debian's packages, and the virtual Pi's image needs mounts.
    container:
      image: golang:1.26-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: shots
          path: shots
