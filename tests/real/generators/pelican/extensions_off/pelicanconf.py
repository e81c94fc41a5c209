SITENAME = "The tide mill"
TIMEZONE = "UTC"
THEME = "notmyidea"
SLUGIFY_SOURCE = "basename"
STATIC_PATHS = ["wheel.png"]
MARKDOWN = {"extension_configs": {"markdown.extensions.meta": {}}}
