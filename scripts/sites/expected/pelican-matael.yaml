content/articles/ambilighht-v2-threads-inside-en.rst: complete broken_link@504
content/articles/ambilight-v2-threads-inside.rst: complete broken_link@510
content/articles/arduino-bomb.rst: complete broken_link@262
content/articles/arduino-et-registres.rst: complete broken_link@269 broken_link@281 broken_link@282
content/articles/arduino.rst: complete broken_link@68 broken_link@142
content/articles/bargraph.rst: complete broken_link@81 broken_link@98
content/articles/cyber-ouvre-boite-la-concept.rst: complete broken_link@13
content/articles/dataporn-part-1-stats-phpbb.rst: complete broken_link@25
content/articles/dataporn-part-2-sncf-amp-opendata.rst: complete broken_link@253
content/articles/fonctions-dans-matlab-et-gnu-octave.rst: complete not_checked@122
content/articles/git-php-et-redis-23.rst: complete broken_link@21 broken_link@210
content/articles/git-php-et-redis-33.rst: complete broken_link@97
content/articles/horloge-binaire-powaa.rst: complete broken_link@341
content/articles/icaldraw-partie-1-quelques-outils.rst: complete broken_link@16 broken_link@38 broken_link@360
content/articles/icaldraw-partie-2-dessine-moi-un-planning.rst: complete broken_link@13 not_checked@120 broken_link@330
content/articles/mechanics-and-sympy.rst: complete not_checked@70
content/articles/random-balls.rst: complete broken_link@11 broken_link@404 broken_link@432 broken_link@433 broken_link@434 broken_link@435 broken_link@436
content/articles/retour-sur-les-24h-du-code-2016.rst: complete broken_link@88
content/articles/scrutin-et-opendata-le-concept.rst: complete broken_link@14 broken_link@16 broken_link@17
content/articles/scrutin-et-opendata-parlons-technique.rst: complete broken_link@12 broken_link@165
content/articles/stop.rst: complete broken_link@262 broken_link@272
content/articles/umtice-ma-tuer.rst: complete broken_link@19
content/articles/un-controleur-dmx-en-python.rst: complete broken_link@110
