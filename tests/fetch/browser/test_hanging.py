"""A run ends with its report, though its browser hangs or its user is impatient."""

import json
import os
import signal
import subprocess
from contextlib import suppress

from tests.support.command import AUDITOR, audit_json, verdicts, write_calendar
from tests.support.posts import WHOLE, page
from tests.support.site import Reply, wait_until


def stopping_at_first_visit(process_id):
    """A post whose first visit freezes a browser's processes."""
    visits = []

    def reply(request):
        visits.append(request)
        if len(visits) == 1:
            os.killpg(process_id(), signal.SIGSTOP)
        return page(WHOLE)

    return reply


def test_a_browser_that_hangs_is_ended_and_another_reads_the_posts(site, folder):
    program = folder / "browser"
    program.write_text(f'#!/bin/sh\necho $$ >> {folder}/started\nexec "{os.environ["AUDITOR_BROWSER"]}" "$@"\n')
    program.chmod(0o755)

    def started():
        return list(map(int, (folder / "started").read_text().split()))

    posts = {str(number): site.serve(f"/{number}", page(WHOLE)) for number in range(3)}
    site.serve("/2", stopping_at_first_visit(lambda: started()[0]))
    write_calendar(folder, posts)
    _, report = audit_json("audit", "--browser", "./browser", "--per-host", 1)
    assert (set(verdicts(report).values()), len(started())) == ({"complete"}, 2)


def test_the_users_browser_is_given_up_and_never_ended(site, folder):
    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={folder / 'chrome'}"]
    command, port = [os.environ["AUDITOR_BROWSER"], *flags], folder / "chrome" / "DevToolsActivePort"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as browser:
        try:
            endpoint = f"http://127.0.0.1:{wait_until(lambda: port.exists() and port.read_text()).split()[0]}"
            url = site.serve("/post", stopping_at_first_visit(lambda: browser.pid))
            write_calendar(folder, {str(number): f"{url}?{number}" for number in range(16)})
            code, report = audit_json("audit", "--anon", "--cdp", endpoint, "--timeout", 4)
            assert (code, browser.poll()) == (3, None)
            assert "stopped answering" in report["results"][-1]["views"]["anonymous"]["detail"]
        finally:
            os.killpg(browser.pid, signal.SIGKILL)


def test_pressing_ctrl_c_again_and_again_does_not_lose_the_report(site, folder):
    write_calendar(folder, {"slow": site.serve("/slow", Reply(page(WHOLE), delay=60))})
    command = [AUDITOR, "audit", "--report", "report.json", "--report", "report.html"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, start_new_session=True) as run:
        wait_until(lambda: site.hits("/slow"))

        def has_ended():
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGINT)
            return run.poll() is not None

        wait_until(has_ended)
        assert (run.returncode, b"Traceback" in run.stderr.read()) == (3, False)
    assert verdicts(json.loads((folder / "report.json").read_text())) == {"slow": "unobserved"}
