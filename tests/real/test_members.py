"""Posts for members on the real Ghost and WordPress, through the installed command. Access comes from the sources."""

import os
import subprocess
import time

import pytest

from tests.real.publishing import TITLE
from tests.support.command import AUDITOR, audit_json, auditor, cookie, verdicts, write_calendar, write_profile
from tests.support.posts import render

pytestmark = pytest.mark.platforms

FREE = "We rebuilt the sluice in March, from one fallen oak.\n\nA guided tour of the finished mill costs £40.\n\n"
PAID = (
    "Members get the whole cutting list, with each size and the order of the cuts.\n\n"
    "They also learn who sold us the ironwork, and what we paid for it in the end.\n"
)
MARKED = f"{FREE}<!--members-only-->\n\n{PAID}"


def audited(folder, posts, *flags):
    code, report = audit_json("audit", write_calendar(folder, posts), "--no-history", *flags)
    return code, verdicts(report)


def entry(url, field, text):
    return {"url": url, "body": f"---\ntitle: {TITLE}\n{field}\n---\n\n{text}"}


def test_ghost(ghost, sign_in, folder):
    def publish(sent, visibility, field="", source=MARKED):
        return entry(ghost.publish(html=render(sent), visibility=visibility), field, source)

    posts = {
        "sound": publish(MARKED, "members"),
        "no preview": publish(FREE + PAID, "members", "visibility: members", FREE + PAID),
        "wrong price": publish(MARKED.replace("40", "90"), "members"),
        "marked, but public": publish(MARKED, "public"),
        "paid, but public": publish(FREE + PAID, "public", "visibility: paid", FREE + PAID),
    }
    failing = {"wrong price": "incomplete", "marked, but public": "exposed", "paid, but public": "exposed"}
    assert audited(folder, posts, "--anon") == (1, {"sound": "withheld", "no preview": "withheld"} | failing)
    sign_in("ghost", lambda tab: tab.goto(ghost["MEMBER_SIGNIN_URL"]))
    assert audited(folder, posts) == (1, {"sound": "complete", "no preview": "complete"} | failing)


def test_wordpress(wordpress, sign_in, folder):
    def publish(sent, **fields):
        url = wordpress.publish(render(sent), **fields)
        return entry(url, "auditor:\n  access: restricted\n  profile: admin", FREE + PAID)

    # WordPress sends a stranger from a private post to any public one whose slug begins with the same letters.
    posts = {
        "private": publish(FREE + PAID, status="private", slug="accounts"),
        "public": publish(FREE + PAID),
        "public, and cut": publish(FREE + PAID.splitlines()[0]),
    }
    expected = {"private": "withheld", "public": "exposed", "public, and cut": "exposed"}
    assert audited(folder, posts, "--anon") == (1, expected)
    sign_in("admin", signing_in_as_admin(wordpress))
    assert audited(folder, posts) == (1, expected | {"private": "complete", "public, and cut": "incomplete"})


def signing_in_as_admin(wordpress):
    def log_in(tab):
        tab.goto(f"{wordpress['URL']}/wp-login.php")
        tab.request.post(tab.url, form={"log": "admin", "pwd": wordpress["ADMIN_PASSWORD"]}, max_redirects=0)

    return log_in


def test_members_posts_that_are_deleted_or_drafted(ghost, wordpress, sign_in, folder):
    html, fates = render(FREE + PAID), ("deleted", "drafted")
    urls = {f"ghost {fate}": ghost.publish(html=html, visibility="members", slug=fate) for fate in fates}
    urls |= {f"wordpress {fate}": wordpress.publish(html, password="oak", slug=fate) for fate in fates}
    write_calendar(folder, {name: entry(url, "access: restricted", FREE + PAID) for name, url in urls.items()})
    assert verdicts(audit_json("audit", "--anon")[1]) == dict.fromkeys(urls, "withheld")

    deleted, drafted = (ghost.ask("GET", f"posts/slug/{fate}/")["posts"][0] for fate in fates)
    for post in (deleted, drafted):
        changes = {"posts": [{"status": "draft", "updated_at": post["updated_at"]}]}
        ghost.ask("PUT", f"posts/{post['id']}/", json=changes)
    deleted, drafted = (wordpress.ask("GET", "posts", params={"slug": fate})[0]["id"] for fate in fates)
    wordpress.ask("DELETE", f"posts/{deleted}")
    wordpress.ask("POST", f"posts/{drafted}", json={"status": "draft", "password": ""})
    assert verdicts(audit_json("audit", "--anon")[1]) == dict.fromkeys(urls, "gone")

    sign_in("ghost", lambda tab: tab.goto(ghost["MEMBER_SIGNIN_URL"]))
    sign_in("wordpress", signing_in_as_admin(wordpress))
    code, report = audit_json("audit")
    assert [result["profile"] for result in report["results"]] == ["ghost", "ghost", "wordpress", "wordpress"]
    assert (code, verdicts(report)) == (1, dict.fromkeys(urls, "gone") | {"wordpress drafted": "incomplete"})


def test_a_window_that_is_closed_before_signing_in(ghost, wordpress, display, folder):
    for name, url in {"wordpress": f"{wordpress['URL']}/wp-login.php", "ghost": ghost["URL"]}.items():
        command, env = [AUDITOR, "login", name, url], os.environ | display
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env) as login:
            assert "press Enter" in login.stderr.readline()
            for _ in range(60):
                time.sleep(1)
                if login.poll() is not None:
                    break
                subprocess.run(["xdotool", "mousemove", "300", "400", "key", "ctrl+w"], env=env, check=True)
            assert (login.wait(5), "still asks you to sign in" in login.stderr.read()) == (3, True)
        assert not (folder / "profiles" / f"{name}.json").exists()
    assert auditor("login", "ghost", ghost["MEMBER_SIGNIN_URL"], env=display, input="\n").returncode == 0


def test_a_sign_in_that_has_ended_is_one_message(ghost, folder):
    def publish(visibility):
        url = ghost.publish(html=render(FREE + PAID), visibility=visibility)
        return entry(url, f"visibility: {visibility}", FREE + PAID)

    write_calendar(folder, {f"{kind}-{n}": publish(kind) for n, kind in enumerate(["public"] * 4 + ["members"] * 2)})
    write_profile(folder, "ghost", cookie("ghost-members-ssr", "no longer valid"))
    done = auditor("audit")
    assert (done.returncode, (done.stdout + done.stderr).count("auditor login ghost")) == (3, 1)
    assert "public-" not in done.stdout
