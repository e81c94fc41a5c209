docs/contributing/development.md: complete structure_changed@157 structure_changed@267
docs/ecosystem/cyberviser.md: complete structure_changed@11
docs/getting-started/installation.md: complete structure_changed@35
docs/getting-started/overview.md: complete structure_changed@112 structure_changed@119 structure_changed@142 structure_changed@204
docs/getting-started/quickstart.md: complete structure_changed@56 structure_changed@79
docs/index.md: complete structure_changed@74 structure_changed@96 structure_changed@130 broken_link@130 broken_link@140
docs/resources/faq.md: complete structure_changed@40 structure_changed@50 structure_changed@59 structure_changed@66 structure_changed@81 structure_changed@111 broken_link@174
docs/resources/troubleshooting.md: complete structure_changed@95
docs/user-guide/cli.md: complete structure_changed@29 structure_changed@46 structure_changed@66 structure_changed@83 structure_changed@101 structure_changed@117 structure_changed@145 structure_changed@172 structure_changed@190 structure_changed@230 structure_changed@275 structure_changed@293 structure_changed@347
docs/user-guide/policy-packs.md: complete structure_changed@8 structure_changed@19 structure_changed@26
docs/user-guide/safety.md: complete structure_changed@48
