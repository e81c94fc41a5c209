website/docs/constrainttemplates.md: complete broken_link@245 broken_link@246 broken_link@247 broken_link@253 broken_link@254
website/docs/enforcement-points.md: complete broken_link@86
website/docs/externaldata.md: complete broken_link@29
website/docs/gator.md: complete not_checked@1
website/docs/help.md: complete broken_link@119
website/docs/intro.md: complete broken_link@31 broken_link@37
website/docs/library.md: complete broken_link@6
website/docs/validating-admission-policy.md: incomplete broken_link@76 raw_markup@244
