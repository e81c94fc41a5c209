name: Publication auditor
description: Compare each post with its page, on a live site or in a built folder, and name all that it lost and accepted.yaml does not list.
branding:
  icon: check-circle
  color: green
inputs:
  sources:
    description: A folder of posts, or a calendar.
    default: calendar.yaml
  site:
    description: Where to look for the posts, as an address or a folder of built pages. Give one site on each line.
  against:
    description: Another site, or a folder of built pages, with whose pages each post's page is also compared.
  base-url:
    description: OLD=NEW, to audit a preview at NEW in place of the live site at OLD.
  changed-since:
    description: Audit only the posts that a change since this commit may touch. The checkout must hold that commit.
  auth:
    description: ORIGIN=USER:PASSWORD for a preview behind basic authentication, one on each line. Take it from a secret.
  header:
    description: ORIGIN=NAME:VALUE for a header that opens a preview, one on each line. Take it from a secret.
  arguments:
    description: Further options of `auditor audit`, such as `--strict --wait 120`. They are split at spaces.
outputs:
  report:
    description: The path of the HTML report. The JSON report stands beside it, as report.json.
    value: ${{ steps.audit.outputs.report }}
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      id: python
      with:
        python-version: "3.12"
        update-environment: false # Later steps of the job keep their own Python.
    - name: Install the auditor
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/auditor"
        "$RUNNER_TEMP/auditor/bin/pip" install --quiet "${GITHUB_ACTION_PATH}[rst,notify]"
    # The inputs reach the script through its environment, so that none is ever read as a command.
    - name: Audit
      id: audit
      shell: bash
      env:
        AUDITOR: ${{ runner.temp }}/auditor/bin/auditor
        SOURCES: ${{ inputs.sources }}
        SITES: ${{ inputs.site }}
        AGAINST: ${{ inputs.against }}
        BASE_URL: ${{ inputs.base-url }}
        CHANGED_SINCE: ${{ inputs.changed-since }}
        AUDITOR_AUTH: ${{ inputs.auth || env.AUDITOR_AUTH }}
        AUDITOR_HEADER: ${{ inputs.header || env.AUDITOR_HEADER }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        # The Chromium of GitHub's Ubuntu runners cannot use its sandbox, and their Chrome can.
        if [ -z "${AUDITOR_BROWSER:-}" ] && command -v google-chrome > /dev/null; then
          export AUDITOR_BROWSER=google-chrome
        fi
        read -ra options <<< "${ARGUMENTS//$'\n'/ }"
        while read -r site; do
          if [ -n "$site" ]; then options+=("--site=$site"); fi
        done <<< "$SITES"
        if [ -n "$AGAINST" ]; then options+=("--against=$AGAINST"); fi
        if [ -n "$BASE_URL" ]; then options+=("--base-url=$BASE_URL"); fi
        if [ -n "$CHANGED_SINCE" ]; then options+=("--changed-since=$CHANGED_SINCE"); fi

        reports="$RUNNER_TEMP/auditor-reports"
        options+=(--no-history --format github)
        options+=(--report "$reports/report.html" --report "$reports/report.json" --report "$reports/report.md")
        status=0
        "$AUDITOR" audit "${options[@]}" -- "$SOURCES" || status=$?
        if [ -f "$reports/report.md" ]; then
          cat "$reports/report.md" >> "$GITHUB_STEP_SUMMARY"
          echo "report=$reports/report.html" >> "$GITHUB_OUTPUT"
        fi
        exit "$status"
