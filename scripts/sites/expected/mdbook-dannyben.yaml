src/building-jobs/reporting-job-progress.md: incomplete not_checked@9 raw_markup@9 not_checked@10
src/building-jobs/solo-jobs.md: incomplete not_checked@19 raw_markup@19 not_checked@53 not_checked@77 not_checked@81
src/configuration/jobly-configuraion.md: incomplete not_checked@27 raw_markup@27 not_checked@28
src/configuration/worker-config.md: incomplete not_checked@10 raw_markup@10 not_checked@16 not_checked@17 not_checked@31 not_checked@35
src/examples/docker-compose-example.md: incomplete not_checked@7 raw_markup@7 not_checked@8 not_checked@17 not_checked@52
src/examples/job-in-job-example.md: incomplete not_checked@12 raw_markup@12 not_checked@13 not_checked@34 not_checked@49
src/examples/options-and-errors-example.md: incomplete not_checked@7 raw_markup@7 not_checked@8
src/examples/solo-example.md: incomplete not_checked@7 raw_markup@7 not_checked@8
src/examples/worker-config-example.md: incomplete not_checked@9 raw_markup@9 not_checked@10 not_checked@20 not_checked@32 not_checked@44
