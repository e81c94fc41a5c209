source/pmc/_index.md: complete not_checked@16
source/pmc/adding-committers.md: complete not_checked@21
source/pmc/adding-pmc-members.md: incomplete duplicate_post@1 not_checked@18
source/pmc/chair.md: complete not_checked@17
source/pmc/community-growth.md: complete not_checked@10
source/pmc/responsibilities.md: complete not_checked@10
