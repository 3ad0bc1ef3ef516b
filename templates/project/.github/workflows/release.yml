# Builds, packs and starts the game on three systems. A tag such as v1.2.0 also publishes it as a GitHub release.
#
# Under Settings > Secrets and variables > Actions, set:
#   GAMESHIP_REPOSITORY  variable  the owner/name of the Gameship repository
#   ITCH_GAME            variable  optional: the user/game to push to on itch.io
#   BUTLER_API_KEY       secret    with ITCH_GAME
name: Release

on:
  push:
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  GAMESHIP_VERSION: v0.2.0
  GAMESHIP_PACKAGES: >-
    libarchive-dev libcivetweb-dev libcli11-dev libdeflate-dev libfmt-dev libpugixml-dev libsodium-dev libstb-dev libutf8proc-dev
    libxxhash-dev libyaml-dev libzstd-dev nlohmann-json3-dev zlib1g-dev

defaults:
  run:
    shell: bash

jobs:
  build:
    # A pull request from a fork gets none of the variables above.
    if: github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository
    strategy:
      fail-fast: false
      matrix:
        # Players need the runner's macOS, and may need its glibc, so those two are not the latest.
        include:
          - {system: linux, runner: ubuntu-24.04}
          - {system: windows, runner: windows-latest}
          - {system: macos, runner: macos-15}
    runs-on: ${{ matrix.runner }}
    steps:
      - name: Check the settings
        if: vars.GAMESHIP_REPOSITORY == ''
        run: |
          echo "::error::Set the variable GAMESHIP_REPOSITORY to the owner/name of the Gameship repository."
          exit 1

      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # for a version from git describe
          lfs: true
          submodules: recursive

      # Add your game's own libraries here.
      - name: Install Linux packages
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap patchelf strace xvfb libsdl2-dev ${{ env.GAMESHIP_PACKAGES }}
          # bubblewrap hides the source tree from the game, for which it needs a user namespace.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Install macOS packages
        if: runner.os == 'macOS'
        run: brew install sdl2

      - name: Use vcpkg.json on Windows
        if: runner.os == 'Windows' && hashFiles('vcpkg.json') != ''
        run: echo "GAME_TOOLCHAIN=$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" >>"$GITHUB_ENV"

      - id: cache
        uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/gameship
          key: gameship-${{ env.GAMESHIP_VERSION }}-${{ matrix.runner }}

      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/checkout@v6
        with:
          repository: ${{ vars.GAMESHIP_REPOSITORY }}
          ref: ${{ env.GAMESHIP_VERSION }}
          path: .gameship-source

      - name: Build Gameship
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          cd .gameship-source
          cmake --preset install -DCMAKE_IGNORE_PREFIX_PATH=/opt/homebrew
          cmake --build --preset install --parallel 4
          cmake --install build/install --config Release --prefix "$RUNNER_TEMP/gameship"

      - name: Configure
        run: |
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/gameship" \
            ${GAME_TOOLCHAIN:+--toolchain "$GAME_TOOLCHAIN"}

      - name: Package
        id: package
        run: cmake --build build --config Release --parallel 4 --target package

      - name: Try
        env:
          ARCHIVE: ${{ steps.package.outputs.archive }}
        run: |
          "$RUNNER_TEMP/gameship/bin/gameship" try "$ARCHIVE" --hide "$GITHUB_WORKSPACE"

      - uses: actions/upload-artifact@v6
        with:
          name: game-${{ matrix.system }}
          path: ${{ steps.package.outputs.archive }}
          compression-level: 0
          if-no-files-found: error

      - if: steps.package.outputs.symbols != ''
        uses: actions/upload-artifact@v6
        with:
          name: symbols-${{ matrix.system }}
          path: ${{ steps.package.outputs.symbols }}
          compression-level: 0

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6

      - uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/gameship
          key: gameship-${{ env.GAMESHIP_VERSION }}-ubuntu-24.04
          fail-on-cache-miss: true

      - run: sudo apt-get update && sudo apt-get install -y ${{ env.GAMESHIP_PACKAGES }}

      - uses: actions/download-artifact@v7
        with:
          pattern: game-*
          path: ${{ runner.temp }}/packages
          merge-multiple: true

      - name: Install butler
        if: vars.ITCH_GAME != ''
        run: |
          curl -fsSL -o "$RUNNER_TEMP/butler.zip" https://broth.itch.zone/butler/linux-amd64/LATEST/archive/default
          sudo unzip -q "$RUNNER_TEMP/butler.zip" -d /usr/local/bin && sudo chmod +x /usr/local/bin/butler

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          BUTLER_API_KEY: ${{ secrets.BUTLER_API_KEY }}
          ITCH_GAME: ${{ vars.ITCH_GAME }}
        run: |
          "$RUNNER_TEMP/gameship/bin/gameship" publish "$RUNNER_TEMP"/packages/*.zip --tag "$GITHUB_REF_NAME" \
            --to "github=$GITHUB_REPOSITORY" ${ITCH_GAME:+--to "itch=$ITCH_GAME"}
