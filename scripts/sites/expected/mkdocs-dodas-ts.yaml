docs/README.md: complete not_checked@1
docs/faq.md: complete not_checked@3
docs/getting-started/before-starting/dodas-client-installation.md: complete not_checked@3
docs/getting-started/before-starting/providers/aws.md: complete not_checked@3
docs/getting-started/before-starting/providers/azure.md: complete not_checked@3
docs/getting-started/before-starting/providers/bare.md: complete not_checked@3
docs/getting-started/before-starting/providers/gcp.md: complete not_checked@3
docs/getting-started/before-starting/providers/os.md: complete not_checked@3
docs/getting-started/quick-start.md: incomplete structure_changed@15 code_altered@96 structure_changed@118 missing_formula@135
docs/getting-started/tutorials/ams-recipe.md: complete not_checked@3
docs/getting-started/tutorials/cms-recipe.md: incomplete structure_changed@11 structure_changed@12 structure_changed@22 raw_markup@24 structure_changed@67 meaning_changed@74
docs/getting-started/tutorials/htc-recipe.md: complete not_checked@3
docs/getting-started/tutorials/spark-recipe.md: complete not_checked@3
docs/getting-started/tutorials/xcache-recipe.md: complete not_checked@3
docs/known-issues.md: complete not_checked@3
docs/overview/architecture.md: complete structure_changed@8
docs/overview/general-idea.md: incomplete raw_markup@26
docs/overview/workflow.md: complete not_checked@3
docs/supported-solutions/ams.md: complete not_checked@3
docs/supported-solutions/cms.md: complete not_checked@3
docs/supported-solutions/htc.md: complete not_checked@3
docs/supported-solutions/spark.md: complete not_checked@3
docs/supported-solutions/xcache.md: complete not_checked@3
docs/troubleshooting.md: complete not_checked@3
