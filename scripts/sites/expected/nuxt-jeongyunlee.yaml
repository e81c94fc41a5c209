content/authors/default.md: complete not_checked@20
content/blog/2023-03-08-blogbuild.md: incomplete title_mismatch@2 truncated@9
content/blog/2023-03-10-wikibase.md: incomplete title_mismatch@2 truncated@9
content/blog/2023-03-15-wikibabeIntegrator.md: incomplete title_mismatch@2 truncated@10
content/blog/2023-04-11-python-virtual.md: incomplete title_mismatch@2 truncated@9
content/blog/2023-04-15-django.md: incomplete title_mismatch@2 truncated@11
content/blog/2023-05-01-git.md: incomplete title_mismatch@2 truncated@9
content/blog/2023-05-05-v-network-graph.md: incomplete title_mismatch@2 truncated@10
content/blog/2023-05-16-props-defineexpose.md: incomplete title_mismatch@2 truncated@9
content/blog/2023-06-12-node-version.md: incomplete title_mismatch@2 truncated@9
content/blog/2023-06-20-utterances.md: incomplete title_mismatch@2 truncated@9
content/blog/2023-08-13-wikibase-setting.md: incomplete title_mismatch@2 truncated@10
content/blog/2023-11-29-usedcar-miniproject(1).md: incomplete title_mismatch@2 truncated@10
content/blog/2023-12-12-usedcar-miniproject(2).md: incomplete title_mismatch@2 truncated@10
content/blog/2023-12-22-usedcat-miniproject(3).md: incomplete title_mismatch@2 truncated@10
content/blog/2023-12-24-giscus.md: incomplete title_mismatch@2 truncated@10
