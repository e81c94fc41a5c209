docs/guide/01-overview.md: not_published
docs/guide/02-installation.md: incomplete text_changed@1 extra_text@29
docs/guide/03-configuration.md: not_published
docs/guide/04-routes.md: unobserved
docs/guide/05-payment-flow.md: not_published
docs/guide/06-complete-controller.md: not_published
docs/guide/07-refunds.md: incomplete text_changed@1 code_altered@11
docs/guide/08-api-reference.md: not_published
docs/guide/09-response-objects.md: not_published
docs/index.md: not_published
