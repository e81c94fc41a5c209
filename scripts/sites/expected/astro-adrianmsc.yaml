src/content/docs/components/Action/buttons.mdx: complete not_checked@28
src/content/docs/guides/release-notes.mdx: complete not_checked@9
