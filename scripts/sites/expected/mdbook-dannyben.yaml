src/building-jobs/reporting-job-progress.md: incomplete not_checked@9 raw_markup@9 not_checked@10 not_checked@29 not_checked@30
src/building-jobs/solo-jobs.md: incomplete not_checked@19 raw_markup@19 not_checked@53 not_checked@77 not_checked@81
src/configuration/jobly-configuraion.md: incomplete not_checked@27 raw_markup@27 not_checked@28 not_checked@121 not_checked@122
src/configuration/worker-config.md: incomplete not_checked@10 raw_markup@10 not_checked@16 not_checked@17 not_checked@26 not_checked@27 not_checked@31 not_checked@35
src/examples/docker-compose-example.md: incomplete not_checked@7 raw_markup@7 not_checked@8 not_checked@15 not_checked@17 not_checked@50 not_checked@52 not_checked@62 not_checked@63
src/examples/job-in-job-example.md: incomplete not_checked@12 raw_markup@12 not_checked@13 not_checked@32 not_checked@34 not_checked@47 not_checked@49 not_checked@58 not_checked@59
src/examples/options-and-errors-example.md: incomplete not_checked@7 raw_markup@7 not_checked@8 not_checked@26 not_checked@27
src/examples/solo-example.md: incomplete not_checked@7 raw_markup@7 not_checked@8 not_checked@26 not_checked@27
src/examples/worker-config-example.md: incomplete not_checked@9 raw_markup@9 not_checked@10 not_checked@18 not_checked@20 not_checked@30 not_checked@32 not_checked@42 not_checked@44 not_checked@49 not_checked@50
