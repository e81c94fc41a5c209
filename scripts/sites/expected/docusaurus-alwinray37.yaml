docs/tutorial-basics/markdown-features.mdx: incomplete not_checked@52 code_altered@61 code_altered@65
