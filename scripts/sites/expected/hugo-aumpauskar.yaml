content/posts/c/cpp.md: incomplete draft_is_live@1
content/posts/computer_network/cn.md: incomplete raw_markup@56
content/posts/dbms/postgre.md: not_published
content/posts/dbms/sql.md: incomplete raw_markup@178
content/posts/dotnet/backend-cs.md: not_published
content/posts/dotnet/csharp-basics.md: not_published
content/posts/iot/lpc_irl.md: incomplete draft_is_live@1
content/posts/iot/oba.md: incomplete draft_is_live@1
content/posts/iot/rpi_rgb.md: incomplete draft_is_live@1
content/posts/misc/intro.md: complete not_checked@43
content/posts/misc/session.md: incomplete draft_is_live@1
content/posts/ml/ans.md: incomplete draft_is_live@1
content/posts/ml/llama_rpi.md: incomplete draft_is_live@1
content/posts/os/os.md: incomplete text_changed@171 text_changed@182 missing_text@189 missing_text@196 missing_text@203 text_changed@240 text_changed@249 missing_text@255 missing_text@261
content/posts/projects/motor_encoder.md: incomplete broken_image@11
content/posts/web/angular.md: not_published
content/posts/web/mern.md: complete not_checked@976
