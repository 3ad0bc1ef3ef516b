name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6

      - name: Install Linux packages
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y 7zip bubblewrap libarchive-dev libarchive-tools libcatch2-dev libcivetweb-dev libcli11-dev \
            libcurl4-openssl-dev libdeflate-dev libfmt-dev libphysfs-dev libpugixml-dev libsdl2-dev libsdl2-image-dev \
            libsodium-dev libstb-dev libutf8proc-dev libxxhash-dev libyaml-dev libzstd-dev ninja-build nlohmann-json3-dev patchelf \
            strace unzip xvfb zlib1g-dev
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Install macOS packages
        if: runner.os == 'macOS'
        run: |
          brew install catch2 cli11 fmt libarchive libdeflate libsodium ninja nlohmann-json pugixml sdl2 utf8proc xxhash zstd
          echo "CMAKE_PREFIX_PATH=$(brew --prefix libarchive)" >>"$GITHUB_ENV"

      - name: Use vcpkg with MSVC
        if: runner.os == 'Windows'
        run: cmake --preset release --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" -DVCPKG_MANIFEST_FEATURES="http;tests"

      - name: Build
        run: |
          cmake --preset release -DGAMESHIP_WARNINGS_AS_ERRORS=OFF
          cmake --build --preset release --parallel 4

      - name: Test
        run: ctest --preset release --parallel 4

      - name: Pack and start a game
        if: ${{ !cancelled() }}
        run: |
          cmake --install build/release --config Release --prefix "$RUNNER_TEMP/gameship"
          cmake -S templates/minimal-game -B build/game -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=ON \
            -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/gameship"
          cmake --build build/game --config Release --target package
          cmake --build build/game --config Release --target Minimal_try
