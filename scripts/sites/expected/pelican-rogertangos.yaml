content/Resume/mit.md: complete structure_changed@21
content/blog/bike-points.md: complete broken_link@9 broken_link@13 broken_link@125 broken_link@125 broken_link@127
content/blog/defunding-putins-war.md: complete broken_link@34
content/blog/ff-campaign-3-amplifying-corporate-dissent.md: complete structure_changed@49
content/blog/learning-dutch.md: incomplete garbled_text@39 garbled_text@50 garbled_text@64 garbled_text@39 garbled_text@50 garbled_text@64
