content/posts/AD_lab_part2.md: incomplete draft_is_live@1
content/posts/deploy_ctfd.md: incomplete draft_is_live@1 not_checked@63 not_checked@126 not_checked@189 not_checked@333
content/posts/fix_virtualbox.md: incomplete draft_is_live@1
content/posts/netexec-workshop-lehack2024.md: incomplete not_checked@47 not_checked@183 not_checked@199 not_checked@216 not_checked@234 not_checked@253 not_checked@310 not_checked@321 not_checked@330 not_checked@378 not_checked@506 not_checked@533 not_checked@543 not_checked@600 not_checked@618 not_checked@683 not_checked@719 not_checked@741 not_checked@754 not_checked@789 not_checked@806 not_checked@839 not_checked@981 not_checked@990 not_checked@1110 not_checked@1128 not_checked@1140 not_checked@1152 not_checked@1182 not_checked@1191 not_checked@1204 not_checked@1223 not_checked@1260 not_checked@1298 not_checked@1319 not_checked@1338 code_altered@1340 not_checked@1386
content/posts/offline_websites.md: incomplete draft_is_live@1
content/posts/package_rust_gtk4_with_flatpak.md: incomplete draft_is_live@1
content/posts/send_mail_with_docker.md: incomplete draft_is_live@1 not_checked@158 not_checked@201 not_checked@400 not_checked@407
content/posts/trick-or-deal.md: complete not_checked@68 not_checked@115 not_checked@170 not_checked@209 not_checked@295 not_checked@474 not_checked@489 not_checked@507 not_checked@528 not_checked@539 not_checked@576 not_checked@593 not_checked@730
