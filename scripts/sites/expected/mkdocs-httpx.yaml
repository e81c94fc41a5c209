docs/advanced/clients.md: complete broken_link@154 broken_link@162
docs/advanced/proxies.md: complete not_checked@4 broken_link@29
docs/api.md: incomplete missing_code@12 missing_code@15 missing_code@18 missing_code@21 missing_code@24 missing_code@27 missing_code@30 missing_code@33 missing_code@36 missing_code@41 missing_code@47 structure_changed@70
docs/async.md: complete broken_link@194
docs/compatibility.md: complete broken_link@200
docs/contributing.md: complete not_checked@110
docs/environment_variables.md: complete broken_link@18
docs/exceptions.md: incomplete missing_code@43 missing_code@46 missing_code@49 missing_code@52 missing_code@55 missing_code@58 missing_code@61 missing_code@64 missing_code@67 missing_code@70 missing_code@73 missing_code@76 missing_code@79 missing_code@82 missing_code@85 missing_code@88 missing_code@91 missing_code@94 missing_code@97 missing_code@100 missing_code@103 missing_code@106 missing_code@109 missing_code@112 missing_code@115 missing_code@118 missing_code@121 missing_code@124
docs/index.md: complete not_checked@2 structure_changed@110
docs/third_party_packages.md: complete broken_link@19
