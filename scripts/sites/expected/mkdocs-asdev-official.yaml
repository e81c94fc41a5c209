docs/contributing/index.md: complete broken_link@31 broken_link@55 broken_link@61 broken_link@75
docs/deployment/android.md: complete structure_changed@160 broken_link@346 broken_link@346
docs/deployment/index.md: complete broken_link@52 broken_link@210 broken_link@210
docs/developer-guide/architecture.md: complete structure_changed@82 broken_link@386 broken_link@387 broken_link@388
docs/developer-guide/index.md: complete broken_link@40 broken_link@48 broken_link@56 broken_link@64 broken_link@72 broken_link@80 broken_link@185 broken_link@186 broken_link@198 broken_link@267
docs/developer-guide/project-structure.md: complete broken_link@342
docs/features/real-time-sync.md: complete broken_link@233
docs/features/smart-suggestions.md: complete broken_link@259 broken_link@269
docs/features/wearos.md: incomplete meaning_changed@126 meaning_changed@127 broken_link@134
docs/getting-started/firebase-setup.md: incomplete structure_changed@26 structure_changed@28 structure_changed@81 raw_markup@100 structure_changed@124 structure_changed@128 structure_changed@172 structure_changed@175 structure_changed@188 structure_changed@192 structure_changed@214 structure_changed@222 structure_changed@321 structure_changed@323 structure_changed@351 broken_link@427 broken_link@428 broken_link@429 broken_link@430
docs/getting-started/index.md: complete structure_changed@34
docs/getting-started/installation.md: incomplete code_altered@43 code_altered@54 code_altered@65 missing_code@69 code_altered@76 code_altered@93 structure_changed@119 structure_changed@121 structure_changed@144 structure_changed@150 structure_changed@165 structure_changed@169 structure_changed@187 structure_changed@207 structure_changed@221 structure_changed@244
docs/getting-started/quick-start.md: incomplete structure_changed@15 structure_changed@17 not_checked@37 structure_changed@39 structure_changed@49 structure_changed@71 structure_changed@81 raw_markup@85 structure_changed@107 structure_changed@111 structure_changed@123 structure_changed@127 structure_changed@208 structure_changed@217 structure_changed@219
docs/index.md: complete not_checked@66 broken_link@159 not_checked@172
docs/user-guide/authentication.md: complete structure_changed@47 structure_changed@48 structure_changed@58 structure_changed@145 structure_changed@149 structure_changed@171 structure_changed@174 structure_changed@193 structure_changed@195
docs/user-guide/categories.md: complete structure_changed@32 structure_changed@35
docs/user-guide/managing-lists.md: complete structure_changed@12 structure_changed@14
docs/user-guide/offline-mode.md: complete structure_changed@87 structure_changed@141 structure_changed@144 structure_changed@210
docs/user-guide/sharing.md: complete structure_changed@22 structure_changed@26 structure_changed@75
docs/user-guide/working-with-items.md: complete structure_changed@18 structure_changed@23 structure_changed@40 structure_changed@45
