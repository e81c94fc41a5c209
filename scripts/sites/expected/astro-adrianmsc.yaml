src/content/docs/components/Action/buttons.mdx: complete not_checked@28
src/content/docs/components/Form/checkbox.mdx: incomplete unreadable_in_dark@14
src/content/docs/components/Form/input.mdx: incomplete unreadable_in_dark@66
src/content/docs/guides/release-notes.mdx: complete not_checked@9
