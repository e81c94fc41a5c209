source/_posts/not-all-encryption-is-created-equal.md: complete not_checked@13
source/_posts/protecting-seniors-online-from-scams-hacks-and-tax-fraud.md: complete not_checked@12
