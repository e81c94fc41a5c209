docs/advanced/clients.md: complete broken_link@154 broken_link@162
docs/advanced/proxies.md: complete not_checked@4 broken_link@29
docs/api.md: complete not_checked@11 not_checked@14 not_checked@17 not_checked@20 not_checked@23 not_checked@26 not_checked@29 not_checked@32 not_checked@35 not_checked@40 not_checked@46 structure_changed@70
docs/async.md: complete broken_link@194
docs/compatibility.md: complete broken_link@200
docs/contributing.md: complete not_checked@110
docs/environment_variables.md: complete broken_link@18
docs/exceptions.md: complete not_checked@42 not_checked@45 not_checked@48 not_checked@51 not_checked@54 not_checked@57 not_checked@60 not_checked@63 not_checked@66 not_checked@69 not_checked@72 not_checked@75 not_checked@78 not_checked@81 not_checked@84 not_checked@87 not_checked@90 not_checked@93 not_checked@96 not_checked@99 not_checked@102 not_checked@105 not_checked@108 not_checked@111 not_checked@114 not_checked@117 not_checked@120 not_checked@123
docs/index.md: complete not_checked@2 structure_changed@110
docs/third_party_packages.md: complete broken_link@19
