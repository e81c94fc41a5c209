content/2018-10-28-newsletter-14.md: complete not_checked@29 not_checked@66 not_checked@115
