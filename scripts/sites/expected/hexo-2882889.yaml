source/_posts/Mac下打造属于你自己的终端.md: incomplete code_altered@61 missing_text@61 code_altered@76 code_split@81 code_altered@82 code_altered@82 code_split@89 code_altered@90 code_altered@90 code_split@99 code_altered@100 code_altered@100 code_split@111 code_altered@112 code_altered@112 code_split@128 code_altered@129 code_altered@129 code_split@134 code_altered@135 code_altered@135 code_split@140 code_altered@141 code_altered@141
source/_posts/iOS的CF和OC中间的类型转换.md: incomplete meaning_changed@64
source/_posts/读《iOS与OS X多线程和内存管理》—— 属性.md: incomplete missing_text@16 meaning_changed@206
