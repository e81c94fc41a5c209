docs/source/contributor-guide/ffi.md: complete broken_link@118
docs/source/contributor-guide/index.md: complete not_checked@24
docs/source/contributor-guide/introduction.md: complete broken_link@81
docs/source/index.md: complete not_checked@51
docs/source/links.md: complete not_checked@24
docs/source/user-guide/basics.md: complete not_checked@37
docs/source/user-guide/common-operations/aggregations.md: complete not_checked@37
docs/source/user-guide/common-operations/basic-info.md: complete not_checked@33
docs/source/user-guide/common-operations/expressions.md: complete not_checked@53
docs/source/user-guide/common-operations/functions.md: complete not_checked@42
docs/source/user-guide/common-operations/index.md: complete not_checked@24
docs/source/user-guide/common-operations/joins.md: complete not_checked@42
docs/source/user-guide/common-operations/select-and-filter.md: complete not_checked@37
docs/source/user-guide/common-operations/udf-and-udfa.md: complete not_checked@46 broken_link@110
docs/source/user-guide/common-operations/windows.md: complete not_checked@41
docs/source/user-guide/data-sources.md: complete not_checked@40
docs/source/user-guide/dataframe/index.md: complete not_checked@80
docs/source/user-guide/dataframe/rendering.md: complete not_checked@219
docs/source/user-guide/index.md: complete not_checked@25
docs/source/user-guide/introduction.md: complete not_checked@46
docs/source/user-guide/io/arrow.md: complete not_checked@54
docs/source/user-guide/io/csv.md: complete broken_link@60
docs/source/user-guide/io/index.md: complete not_checked@22
docs/source/user-guide/io/table_provider.md: complete broken_link@25
docs/source/user-guide/sql.md: complete not_checked@33 broken_link@54 broken_link@120
docs/source/user-guide/upgrade-guides.md: complete not_checked@90
