website/docs/audit.md: incomplete duplicate_post@1 link_changed@138 link_changed@158
website/docs/cloud-specific.md: incomplete duplicate_post@1
website/docs/constrainttemplates.md: incomplete duplicate_post@1 broken_link@245 broken_link@246 broken_link@247 broken_link@253 broken_link@254
website/docs/customize-admission.md: incomplete duplicate_post@1
website/docs/customize-startup.md: incomplete duplicate_post@1
website/docs/debug.md: incomplete duplicate_post@1
website/docs/developers.md: incomplete duplicate_post@1
website/docs/emergency.md: incomplete duplicate_post@1
website/docs/enforcement-points.md: incomplete duplicate_post@1 broken_link@86
website/docs/examples.md: incomplete duplicate_post@1
website/docs/exempt-namespaces.md: incomplete duplicate_post@1
website/docs/expansion.md: incomplete duplicate_post@1
website/docs/export-driver-walkthrough.md: incomplete duplicate_post@1
website/docs/export.md: incomplete link_changed@14
website/docs/externaldata.md: incomplete duplicate_post@1 broken_link@29
website/docs/failing-closed.md: incomplete duplicate_post@1
website/docs/gator.md: incomplete duplicate_post@1 missing_text@232 missing_text@266 code_altered@273 missing_text@324 code_altered@602 code_altered@771 missing_text@843 missing_text@1205
website/docs/help.md: incomplete duplicate_post@1 broken_link@119
website/docs/howto.md: incomplete duplicate_post@1
website/docs/input.md: incomplete duplicate_post@1
website/docs/install.md: incomplete duplicate_post@1 code_altered@31 code_altered@132
website/docs/intro.md: complete broken_link@31 broken_link@37
website/docs/library.md: incomplete duplicate_post@1 broken_link@6
website/docs/metrics.md: incomplete duplicate_post@1 missing_text@217 missing_text@219 missing_text@221 missing_text@223 missing_text@225 missing_text@227 missing_text@229 missing_text@231 missing_text@233 missing_text@235 missing_text@237 missing_text@239 missing_text@241 missing_text@243 missing_text@245 missing_text@247 missing_text@249 missing_text@251 missing_text@253 missing_text@255 missing_text@257 missing_text@259 missing_text@261
website/docs/mutation-background.md: incomplete duplicate_post@1
website/docs/mutation.md: incomplete duplicate_post@1
website/docs/opa-versions.md: incomplete duplicate_post@1
website/docs/operations.md: incomplete duplicate_post@1
website/docs/performance-tuning.md: incomplete duplicate_post@1
website/docs/remote-cluster.md: incomplete duplicate_post@1
website/docs/runtime-flags.md: incomplete duplicate_post@1 missing_text@40
website/docs/security.md: incomplete duplicate_post@1
website/docs/sync.md: incomplete duplicate_post@1
website/docs/validating-admission-policy.md: incomplete duplicate_post@1 broken_link@76 missing_text@127 missing_text@129 raw_markup@244
website/docs/violations.md: incomplete duplicate_post@1
website/docs/workload-resources.md: incomplete duplicate_post@1
