docs/databases/GEMINI.md: complete structure_changed@10 structure_changed@13 structure_changed@22 structure_changed@26
docs/databases/textbook-notes/Section 3/Chapter-08-Complex-Data-Types.md: complete structure_changed@36 structure_changed@50
docs/databases/textbook-notes/Section 6/Chapter-15-Query-Processing.md: complete structure_changed@4 structure_changed@15 not_checked@16 structure_changed@31 structure_changed@61
docs/databases/textbook-notes/Section 8/Chapter-22-Parallel-and-Distributed-Query-Processing.md: complete structure_changed@7 structure_changed@12 structure_changed@19 not_checked@20 structure_changed@25 structure_changed@35 structure_changed@43 structure_changed@49
docs/languages/learn-cpp/notes/chapter-04-fundamental-data-types.md: complete structure_changed@117 structure_changed@199 structure_changed@375
docs/languages/learn-cpp/notes/chapter-12-references-and-pointers.md: complete structure_changed@5 structure_changed@169
docs/languages/learn-cpp/notes/chapter-27-exceptions.md: complete structure_changed@5 structure_changed@56 structure_changed@75
