# Build the site, and fail a pull request whose posts would not come out whole. Nothing is published.
# Only new faults fail. To accept the old ones, build the site once, and commit the accepted.yaml that these write:
#   auditor audit docs --site ./public
#   auditor accept --all --reason "Known before the gate"
name: Posts
on: pull_request
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # `changed-since` needs the base commit.
      - name: Build
        run: pipx run mkdocs build --site-dir public # Put your generator's command here.
      - uses: OWNER/publication-auditor@main # The repository that you install the auditor from. Pin a commit.
        id: audit
        with:
          sources: docs
          site: ./public
          changed-since: ${{ github.event.pull_request.base.sha }}
      - uses: actions/upload-artifact@v7
        if: ${{ failure() && steps.audit.outputs.report }}
        with:
          name: audit
          path: ${{ runner.temp }}/auditor-reports # With report.json, for `auditor accept ID --from report.json`.
