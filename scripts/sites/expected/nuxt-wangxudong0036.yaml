content/blog/hello-world.md: incomplete code_altered@26 missing_code@27 code_altered@28 missing_code@31
content/blog/nuxt-content-guide.md: incomplete code_altered@20 missing_code@23 code_altered@26 missing_code@27 code_altered@36
