import pytest

from auditor.auditing.sign_in import plan_views
from auditor.fetch.profiles import StateProfile
from auditor.model.publication import Access, Publication, Via, Views
from auditor.model.settings import Settings


@pytest.mark.parametrize(
    ("keys", "settings", "platform", "expected"),
    [
        ({}, {}, "medium", "anonymous"),
        ({}, {}, "ghost", "anonymous, signed in as ghost"),
        ({}, {}, None, "anonymous, ask the page"),
        ({"access": Access.RESTRICTED}, {}, "medium", "anonymous, signed in as nobody"),
        ({"profile": "lost"}, {}, "ghost", "anonymous, signed in as nobody"),
        ({"views": Views.ANONYMOUS}, {}, "ghost", "anonymous"),
        ({"views": Views.ANONYMOUS}, {"views": Views.SIGNED_IN}, "ghost", "signed in as ghost"),
        ({}, {"views": Views.SIGNED_IN}, None, "signed in as nobody, ask the page"),
        ({}, {"cdp": "http://127.0.0.1:1"}, None, "anonymous, signed in as cdp"),
        ({"via": Via.API}, {}, "ghost", "anonymous"),
        ({"via": Via.API, "access": Access.RESTRICTED}, {}, "ghost", "anonymous, signed in as ghost"),
    ],
)
def test_the_views_of_a_publication(keys, settings, platform, expected):
    stored = {"ghost": StateProfile("ghost", None)}
    plan = plan_views(Publication(id="post", url="", **keys), Settings(**settings), platform, stored.get)
    author = f"signed in as {plan.profile.name if plan.profile else 'nobody'}"
    said = ["anonymous"] * plan.anonymous + [author] * plan.signed_in + ["ask the page"] * plan.needs_platform
    assert ", ".join(said) == expected
