# A whole archive on four machines. Each has its own --per-host, so a host may see four times that many pages at once.
name: Audit the archive
on:
  schedule:
    - cron: "17 3 * * 1"
permissions:
  contents: read
env:
  AUDITOR_PACKAGE: ${{ vars.AUDITOR_PACKAGE }} # git+URL of this project, or the path of a wheel
  AUDITOR_BROWSER: google-chrome # The runner's Chromium cannot use its sandbox.
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    env:
      INDEX: ${{ matrix.index }}
    steps:
      - uses: actions/checkout@v6
      - run: pipx install "$AUDITOR_PACKAGE"
      - name: Audit one shard
        # The merged report decides, so only a missing report fails here.
        run: |
          auditor audit --shard "$INDEX/4" --per-host 1 --no-history --report "shard-$INDEX.json" || true
          test -s "shard-$INDEX.json"
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.index }}
          # Add the shard's .evidence file to merge an HTML report with texts and pictures.
          # That file may hold members-only content, and whoever can read the repository can download artifacts.
          path: shard-${{ matrix.index }}.json
  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: pipx install "$AUDITOR_PACKAGE"
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
      - run: auditor merge shard-*.json --format github
