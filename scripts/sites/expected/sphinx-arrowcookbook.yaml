python/source/create.rst: complete not_checked@25
python/source/data.rst: complete not_checked@25 broken_link@322
python/source/flight.rst: complete not_checked@24
python/source/index.rst: complete not_checked@31
python/source/io.rst: complete not_checked@25
python/source/schema.rst: complete not_checked@29
