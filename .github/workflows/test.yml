name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm

      - name: Install a desktop, and let Chromium's sandbox run
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb dbus-x11 openbox trayer xdotool libnotify4 zsh
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - run: npm ci --ignore-scripts
      - name: Fetch Electron 45, as locked, and Chromium
        run: |
          npx install-electron
          npx playwright install chromium

      - name: Lint, format and types
        if: runner.os == 'Linux'
        run: |
          npm run lint
          npm run format:check
          npm run typecheck
      - run: npm test
      - run: npm run test:package

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.os }}
          path: test-results
