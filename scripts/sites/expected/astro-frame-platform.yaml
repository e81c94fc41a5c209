src/content/docs/case-study/background.mdx: incomplete link_changed@115
src/content/docs/documentation/api.mdx: complete not_checked@19
