"""Each kind of profile, `auditor login`, and what becomes of cookies."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from auditor.fetch.browser.launch import launch_options
from tests.support.command import AUDITOR, audit_json, auditor, cookie, verdicts, write_calendar, write_profile
from tests.support.posts import HEAD, WHOLE, page
from tests.support.site import Reply, wait_until

SECRET = "s3cret-session-value"
SIGN_IN = Reply("<h1>Welcome</h1>", headers={"Set-Cookie": f"session={SECRET}; Max-Age=9000000; HttpOnly"})
WALL = page(HEAD + "<div class=paywall>Members only</div>")


def members_only(site, **keys):
    url = site.serve("/paid", lambda request: page(WHOLE) if SECRET in request.cookies else WALL)
    return {"paid": {"url": url, "access": "restricted", **keys}}


def cookies_in(path):
    return {each["name"]: each["value"] for each in json.loads(path.read_text())["cookies"]}


@pytest.fixture(scope="module")
def browser_folder(tmp_path_factory):
    """The folder of the user's own browser, which is running."""
    data = tmp_path_factory.mktemp("browser")
    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={data}"]
    command, port = [os.environ["AUDITOR_BROWSER"], "about:blank", *flags], data / "DevToolsActivePort"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        wait_until(lambda: port.exists() and port.read_text())
        yield data
        browser.terminate()


@pytest.fixture
def running_browser(site, browser_folder):
    """The address of that browser, once it has signed in to the site and to another in a new tab."""
    endpoint = f"http://127.0.0.1:{(browser_folder / 'DevToolsActivePort').read_text().split()[0]}"
    sign_in = site.serve("/sign-in", SIGN_IN)
    other = Reply(f"<script>location = '{sign_in}'</script>", headers={"Set-Cookie": "other=unrelated"})
    httpx.put(f"{endpoint}/json/new?{site.serve('/other', other).replace('127.0.0.1', 'localhost')}", timeout=60)
    wait_until(lambda: site.hits("/sign-in") and sign_in in tabs(endpoint))
    return endpoint


def tabs(endpoint):
    return sorted(tab["url"] for tab in httpx.get(f"{endpoint}/json", timeout=60).json() if tab["type"] == "page")


@pytest.fixture(scope="module")
def audited(module_site, tmp_path_factory):
    """The results and the profiles' folder after one run, in which each post has a profile of its own."""
    folder, serve = tmp_path_factory.mktemp("audited"), module_site.serve
    ghost = page(f"<section class=gh-content>{WHOLE}</section>", head='<meta name=generator content="Ghost 6.0">')
    late = f"<script>setTimeout(() => post.innerHTML = {json.dumps(WHOLE)}, 2000)</script>"
    title, renewal = "Mending the old mill", {"Set-Cookie": "session=renewed-value"}
    as_author = {
        "ghost": {"url": serve("/ghost", ghost)},
        "good look": {"url": serve("/good", Reply(page(WHOLE), headers=renewal)), "profile": "good"},
        "bad look": {"url": serve("/bad", Reply(WALL, headers=renewal)), "profile": "bad"},
        "titled": {"url": serve("/titled", f"<title>{title}</title>{WHOLE}"), "profile": "reader", "title": title},
    }
    leak = {"url": serve("/late", page(HEAD, after=late)), "access": "restricted", "accept": ["truncated"]}
    posts = {name: keys | {"views": "signed_in"} for name, keys in as_author.items()}
    write_calendar(
        folder, posts | members_only(module_site, platform="hashnode") | {"late": leak | {"views": "anonymous"}}
    )
    write_profile(folder, "good", cookie("session", SECRET)), write_profile(folder, "bad", cookie("session", SECRET))
    write_profile(folder, "reader", cookie("last_read", "Mending%20the%20old%20mill"))
    state = json.dumps({"cookies": [cookie("session", SECRET)], "origins": []})
    _, report = audit_json("audit", cwd=folder, env={"AUDITOR_PROFILE_HASHNODE": state, "AUDITOR_PROFILE_GHOST": state})
    return {result["id"]: result for result in report["results"]}, folder / "profiles"


@pytest.mark.parametrize(
    ("post", "profile", "views"),
    [("paid", "hashnode", ["signed_in", "anonymous"]), ("ghost", "ghost", ["signed_in"])],
    ids=["the calendar names the platform", "only the page tells it"],
)
def test_the_platforms_profile_is_used_by_default_and_may_come_from_the_environment(audited, post, profile, views):
    result = audited[0][post]
    assert (result["ok"], result["profile"], list(result["views"])) == (True, profile, views)


@pytest.mark.parametrize(("name", "saved"), [("good", "renewed-value"), ("bad", SECRET)])
def test_renewed_cookies_are_saved_after_a_good_look_only(audited, name, saved):
    path = audited[1] / f"{name}.json"
    assert (cookies_in(path), path.stat().st_mode & 0o777) == ({"session": saved}, 0o600)
    assert sorted(each.name for each in path.parent.iterdir()) == ["bad.json", "good.json", "reader.json"]


def test_a_cookie_never_changes_what_is_compared(audited):
    assert audited[0]["titled"]["ok"]


def test_accepting_a_cut_does_not_hide_a_leak_that_comes_late(audited):
    assert audited[0]["late"]["verdict"] == "exposed"


@pytest.mark.parametrize("kind", ["file", "folder"])
def test_login_in_a_window_saves_a_private_profile_that_works(site, folder, display, kind):
    if kind == "folder":
        (folder / "profiles" / "me").mkdir(parents=True)
    site.serve("/sign-in", SIGN_IN)
    form = site.serve(
        "/form", "<form action=/sign-in><input name=user autofocus></form><script>fetch('/ready')</script>"
    )
    with subprocess.Popen(
        [AUDITOR, "login", "me", form],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | display,
    ) as login:
        assert "press Enter" in login.stderr.readline()

        def is_signed_in():
            subprocess.run(
                ["xdotool", "mousemove", "300", "400", "key", "Return"], env=os.environ | display, check=True
            )
            time.sleep(1)
            return site.hits("/sign-in")

        wait_until(is_signed_in)
        _, errors = login.communicate("\n", timeout=60)
    assert (login.returncode, SECRET in errors) == (0, False)
    if kind == "file":
        assert (folder / "profiles" / "me.json").stat().st_mode & 0o777 == 0o600
    write_calendar(folder, members_only(site, profile="me"))
    assert audit_json("audit", "--headed", env=display)[0] == 0


UNFINISHED = {
    "password": ("/wp-login.php", "<form><input name=log><input type=password></form>", "PHPSESSID=stranger; HttpOnly"),
    "email": ("/signin", "<form><input type=email></form>", "session=stranger; HttpOnly"),
    "no form": ("/", "<h1>Home</h1>", "consent=no"),
}


@pytest.mark.parametrize(("path", "html", "set_cookie"), UNFINISHED.values(), ids=UNFINISHED)
def test_a_login_that_is_not_finished_keeps_the_old_profile(site, folder, display, path, html, set_cookie):
    profile = write_profile(folder, "me", cookie("session", SECRET))
    url = site.serve(path, Reply(html, headers={"Set-Cookie": set_cookie}))
    done = auditor("login", "me", url, env=display, input="\n")
    assert (done.returncode, "nothing was saved" in done.stderr, cookies_in(profile)) == (3, True, {"session": SECRET})


def test_login_without_a_display_says_so_and_keeps_the_old_profile(site, folder):
    path = write_profile(folder, "me", cookie("session", SECRET))
    done = auditor("login", "me", site.base, env={"DISPLAY": "", "WAYLAND_DISPLAY": ""}, input="\n")
    assert (done.returncode, "needs a display" in done.stderr, cookies_in(path)) == (3, True, {"session": SECRET})
    assert all(step in done.stderr for step in (f"auditor login me {site.base}", str(path), "AUDITOR_PROFILE_ME"))


def test_a_running_browser_lends_its_sign_in_and_is_left_alone(site, folder, running_browser):
    write_calendar(folder, members_only(site))
    before = tabs(running_browser)
    code, report = audit_json("audit", "--cdp", running_browser)
    assert (code, verdicts(report)) == (0, {"paid": "complete"})
    assert auditor("login", "copy", site.base + "/paid", "--cdp", running_browser).returncode == 0
    assert cookies_in(folder / "profiles" / "copy.json") == {"session": SECRET}
    assert tabs(running_browser) == before


def test_a_locked_or_everyday_folder_gets_advice(site, folder, browser_folder):
    (folder / "profiles").mkdir()
    (folder / "profiles" / "open").symlink_to(browser_folder)
    (folder / ".config" / "google-chrome").mkdir(parents=True)
    (folder / "profiles" / "everyday").symlink_to(folder / ".config" / "google-chrome")
    write_calendar(folder, {name: {"url": site.base, "profile": name} for name in ("open", "everyday")})
    code, report = audit_json("audit", "--signed-in", env={"HOME": str(folder)})
    locked, everyday = (result["views"]["signed_in"]["detail"] for result in report["results"])
    assert (code, "locked" in locked, "everyday profile" in everyday) == (3, True, True)


def test_overlapping_runs_keep_each_others_renewals(site, folder):
    path = write_profile(folder, "me", cookie("a", "old"), cookie("b", "old"))
    urls = {
        name: site.serve(f"/{name}", Reply(page(WHOLE), headers={"Set-Cookie": f"{name}=new"}, delay=2))
        for name in "ab"
    }
    write_calendar(folder, {name: {"url": url, "profile": "me"} for name, url in urls.items()})
    with ThreadPoolExecutor() as pool:
        codes = list(pool.map(lambda name: auditor("audit", "--signed-in", "--only", name).returncode, "ab"))
    assert (codes, cookies_in(path)) == ([0, 0], {"a": "new", "b": "new"})


def test_a_sign_in_about_to_expire_is_warned_of_even_when_quiet(site, folder):
    write_profile(folder, "me", cookie("session", SECRET, time.time() + 86400), cookie("_ga", "x", time.time() + 10**7))
    write_calendar(folder, members_only(site, profile="me"))
    done = auditor("audit", "--quiet")
    assert (done.returncode, done.stdout) == (0, "")
    assert "expires" in done.stderr
    assert "auditor login me" in done.stderr


def test_no_cookie_reaches_any_output_even_when_the_page_prints_it(site, folder):
    write_profile(folder, "me", cookie("session", SECRET))
    leaky = page(HEAD.replace("tide mill", SECRET) + f"<p>Your session is {SECRET}</p>", title=SECRET)
    site.serve("/landed", leaky)
    url = site.serve("/post", Reply("", 302, {"Location": f"/landed?x={SECRET}"}))
    write_calendar(folder, {"post": {"url": url, "profile": "me", "title": "Another title"}})
    reports = [part for suffix in ("html", "json", "xml", "md") for part in ("--report", f"out.{suffix}")]
    done = auditor("audit", "--signed-in", *reports)
    written = [path.read_bytes() for path in (*folder.glob("out.*"), folder / ".auditor" / "history.sqlite")]
    assert done.returncode == 1
    assert not any(SECRET.encode() in data for data in (*written, (done.stdout + done.stderr).encode()))


@pytest.mark.parametrize("flags", [[], ["--anon"]])
def test_a_cookie_that_a_cache_shows_to_strangers_is_redacted_in_every_post(site, folder, flags):
    write_profile(folder, "me", cookie("session", SECRET))
    cached = page(WHOLE.replace("ten", SECRET))
    write_calendar(
        folder, {"other": site.serve("/a", cached), "mine": {"url": site.serve("/b", cached), "profile": "me"}}
    )
    printed = auditor("audit", *flags, "--format", "json", "--report", "out.html").stdout
    assert ("REDACTED" in printed, "s3cret" in printed + (folder / "out.html").read_text()) == (True, False)


def test_what_a_running_browser_stores_is_redacted_even_if_the_page_replaces_it(site, folder, running_browser):
    store = """<script>
      localStorage.token = "local-9f8e7d6c";
      const opening = indexedDB.open("auth");
      opening.onupgradeneeded = () => opening.result.createObjectStore("keys").put({ deep: ["indexed-1a2b3c4d"] }, 1);
      opening.onsuccess = () => fetch("/stored");
    </script>"""
    httpx.put(f"{running_browser}/json/new?{site.serve('/store', store)}")
    wait_until(lambda: site.hits("/stored"))
    tokens = ["local-9f8e7d6c", "indexed-1a2b3c4d", "tab-5e6f7a8b", SECRET]
    script = "<script>localStorage.clear(); sessionStorage.token = 'tab-5e6f7a8b'</script>"
    leaky = Reply(page(WHOLE.replace("ten", " ".join(tokens)), after=script), headers={"Set-Cookie": "session=new"})
    write_calendar(folder, {"post": site.serve("/post", leaky)})
    printed = auditor("audit", "--cdp", running_browser, "--format", "json", "--report", "out.html").stdout
    assert "REDACTED" in printed
    assert [token for token in tokens if token in printed + (folder / "out.html").read_text()] == []


@pytest.mark.parametrize(("user", "setting", "is_on"), [(1000, "", True), (1000, "1", False), (0, "", False)])
def test_the_sandbox_is_on_except_as_root_or_on_request(monkeypatch, user, setting, is_on):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setenv("AUDITOR_NO_SANDBOX", setting)
    assert launch_options("chromium", headed=False)["chromium_sandbox"] is is_on


def test_a_system_that_forbids_the_sandbox_is_told_the_setting(site, folder):
    program = folder / "chromium"
    program.write_text("#!/bin/sh\necho '[1:1:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox!' >&2\nexit 1\n")
    program.chmod(0o755)
    write_calendar(folder, {"post": site.base})
    assert "AUDITOR_NO_SANDBOX=1" in auditor("audit", "--browser", program).stdout


def test_a_sign_in_that_is_kept_in_indexed_db_is_saved_and_stays_secret(site, folder, running_browser):
    script = f"""<script>
      const opening = indexedDB.open("auth");
      opening.onupgradeneeded = () => opening.result.createObjectStore("keys");
      opening.onsuccess = () => {{
        const keys = opening.result.transaction("keys", "readwrite").objectStore("keys");
        if (location.pathname === "/store") keys.put("indexed-token-1234", "token").onsuccess = () => fetch("/stored");
        else keys.get("token").onsuccess = (got) => post.innerHTML = {json.dumps(WHOLE)}.replace("ten", got.target.result);
      }};
    </script>"""
    httpx.put(f"{running_browser}/json/new?{site.serve('/store', script)}")
    wait_until(lambda: site.hits("/stored"))
    assert auditor("login", "copy", site.base + "/sign-in", "--cdp", running_browser).returncode == 0
    write_calendar(folder, {"post": {"url": site.serve("/post", page("", after=script)), "profile": "copy"}})
    printed = auditor("audit", "--signed-in", "--format", "json").stdout
    assert ("REDACTED" in printed, "indexed-token" in printed) == (True, False)


@pytest.mark.parametrize(
    ("value", "code", "said"), [(SECRET, 0, "signed in: it reads"), ("revoked-value", 3, "auditor login me")]
)
def test_doctor_tells_a_revoked_sign_in_from_a_good_one(site, folder, value, code, said):
    write_profile(folder, "me", cookie("session", value, time.time() + 9_000_000))
    public = {"public": {"url": site.serve("/public", page(WHOLE)), "profile": "me"}}
    write_calendar(folder, public | members_only(site, profile="me"))
    done = auditor("doctor")
    assert (done.returncode, said in done.stdout, value in done.stdout) == (code, True, False)
