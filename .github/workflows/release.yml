# Builds a release and tries each way to install it. A tag such as v1.2.3 also drafts a release with the files.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  dist:
    runs-on: ubuntu-24.04
    container:
      image: golang:1.26-bookworm
      # The tests boot a throw-away system in namespaces and a cgroup of their own.
      options: --privileged
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory '*'
      - run: make test-dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  container:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker build -t tryout .
      - run: docker run -d -p 127.0.0.1:8080:8080 --cap-drop ALL --security-opt no-new-privileges tryout
      - run: source server/packaging/test/common.sh && serves python javascript
        shell: bash

  draft:
    if: github.ref_type == 'tag'
    needs: [dist, container]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
