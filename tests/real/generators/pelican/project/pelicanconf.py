SITENAME = "The tide mill"
AUTHOR = "The miller"
TIMEZONE = "UTC"
THEME = "notmyidea"
SLUGIFY_SOURCE = "basename"
STATIC_PATHS = ["wheel.png"]
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = TRANSLATION_FEED_ATOM = None
MARKDOWN = {
    "extension_configs": {
        "markdown.extensions.admonition": {},
        "markdown.extensions.codehilite": {"css_class": "highlight"},
        "markdown.extensions.extra": {},
        "markdown.extensions.meta": {},
        "markdown.extensions.smarty": {},
        "markdown.extensions.toc": {"permalink": True},
    }
}
