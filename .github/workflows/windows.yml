# Wine enforces almost nothing, so only this workflow shows that the sandbox holds on Windows.
name: Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: Build the guests and cross-compile
    runs-on: ubuntu-24.04
    container: golang:1.26-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ~/.cache/tryout/guests
          key: guests-${{ hashFiles('wasmrt/guest/**') }}
          restore-keys: guests-
      - run: apt-get update && apt-get install -y --no-install-recommends gcc-mingw-w64-x86-64-win32
      - run: make windows-build
        env:
          GOFLAGS: -buildvcs=false
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: bin/windows

  test:
    name: Test on ${{ matrix.system }}
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, windows-2025]
    # These images have MinGW, a JDK, Python and Node on PATH.
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - uses: actions/download-artifact@v5
        with:
          name: windows
          path: bin/windows
      - name: Run the conformance suite and the other tests
        run: |
          failed=0
          read -r -a packages <bin/windows/packages.txt
          programs=$PWD/bin/windows
          for package in "${packages[@]}"; do
            echo "::group::$package"
            (cd "$package" && "$programs/${package##*/}.test.exe" -test.v -test.timeout 20m) || failed=1
            echo "::endgroup::"
          done
          exit "$failed"
      - if: failure()
        run: bin/windows/tryout.exe doctor
