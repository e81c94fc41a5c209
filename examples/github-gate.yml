# Read back what a push has published. In a real repository, run this job after the one that publishes.
name: Read back
on:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    env:
      AUDITOR_BROWSER: google-chrome # The runner's Chromium cannot use its sandbox.
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # --changed-since needs the earlier commit.
      - name: Install the auditor
        run: pipx install "$AUDITOR_PACKAGE"
        env:
          AUDITOR_PACKAGE: ${{ vars.AUDITOR_PACKAGE }} # git+URL of this project, or the path of a wheel
      - name: Audit
        run: >-
          auditor audit --changed-since "$BEFORE" --wait 300 --no-history
          --format github --report audit.md --report audit.xml
        env:
          BEFORE: ${{ github.event.before }}
          AUDITOR_PROFILE_MEDIUM: ${{ secrets.MEDIUM_PROFILE }} # The content of profiles/medium.json
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('audit.md') != '' }}
        run: cat audit.md >> "$GITHUB_STEP_SUMMARY"
