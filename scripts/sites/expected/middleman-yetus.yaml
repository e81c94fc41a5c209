asf-site-src/source/documentation/in-progress/precommit/robots/buildkite.html.md: complete structure_changed@26
asf-site-src/source/documentation/in-progress/precommit/robots/githubactions.html.md: complete structure_changed@30
asf-site-src/source/documentation/in-progress/precommit/robots/index.html.md: complete structure_changed@80
asf-site-src/source/documentation/in-progress/precommit/robots/travisci.html.md: complete structure_changed@30
