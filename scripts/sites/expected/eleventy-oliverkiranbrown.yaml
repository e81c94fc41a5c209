content/about.md: incomplete broken_image@11
content/music/music.md: incomplete broken_image@28 broken_image@37 broken_image@46
content/notes.md: complete broken_link@5 broken_link@6 broken_link@7 broken_link@8 broken_link@9 broken_link@10 broken_link@13 broken_link@15 broken_link@16 broken_link@17 broken_link@18 broken_link@19 broken_link@20 broken_link@21 broken_link@22 broken_link@26 broken_link@26 broken_link@28
content/notes/spark_bootcamp/1_foundations_of_ml/Logistic Regression.md: incomplete broken_image@13 broken_link@21
content/now.md: complete not_checked@4
content/writing/SLT_notes/SLT_notes.md: incomplete broken_image@122 broken_image@132 broken_image@186 broken_image@190 broken_image@330 broken_image@336 broken_image@344 broken_image@360 broken_image@364 broken_image@376 broken_image@486 broken_image@490 broken_image@573 broken_link@612 broken_link@613 broken_link@614 broken_link@615
content/writing/deploying_nextjs_site_to_vps/deploying_nextjs_site_to_vps.md: incomplete broken_image@28 broken_image@40 broken_image@49 broken_image@79 broken_link@91 broken_image@212 broken_image@298
content/writing/hairloss_and_masculinity/hairloss_and_masculinity.md: incomplete broken_image@20
content/writing/taking_the_plunge/taking_the_plunge.md: incomplete broken_image@70
