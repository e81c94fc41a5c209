src/content/docs/nixos_config/config_structure.md: complete not_checked@439
src/content/docs/nixos_config/other_tips.md: complete not_checked@71
src/content/docs/nixos_config/overview.md: complete not_checked@50
src/content/docs/nixos_config/quick_installation.md: complete not_checked@88
src/content/docs/nixos_config/rice.md: complete not_checked@107 not_checked@666
src/content/docs/nixos_config/usefull_flakes.md: complete not_checked@164
src/content/docs/parser/basic_parser.md: incomplete text_changed@229 not_checked@1008
src/content/docs/parser/expression_parsing_functions.md: complete not_checked@182 not_checked@2093
src/content/docs/parser/lexer.md: complete not_checked@1194
src/content/docs/parser/overview.md: complete not_checked@41
src/content/docs/parser/setup.md: incomplete text_changed@231 not_checked@255
src/content/docs/parser/type_parsing_functions.md: complete not_checked@569
src/content/docs/procedural_terrain_generation/basic_setup.md: incomplete raw_markup@33
src/content/docs/procedural_terrain_generation/biome_generation.md: complete not_checked@9
src/content/docs/procedural_terrain_generation/ground_textures.md: complete not_checked@278
