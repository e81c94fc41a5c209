content/blog/2018-09-11_revert_coreboot/index.md: complete broken_link@16
content/blog/2018-09-27_custom_seabios_bootsplash/index.md: complete not_checked@5 not_checked@13
content/blog/2019-06-11_installing_an_airport_card_into_t440p/index.md: complete not_checked@5 not_checked@20 not_checked@36 not_checked@39 not_checked@42 not_checked@47
content/blog/2020-06-08_creating-your-own-vpn/index.md: complete not_checked@5
content/blog/2020-06-17-removing-the-wifi-whitelist/index.md: complete not_checked@10 not_checked@26 not_checked@28 not_checked@44 not_checked@49 not_checked@55 not_checked@59 not_checked@61 not_checked@62 not_checked@147 not_checked@154
content/blog/2020-09-07_windows10-ame/index.md: complete not_checked@5 not_checked@25 not_checked@30
content/blog/2020-11-11_split-vpn-tunnelling-for-selected-applications/index.md: complete not_checked@5 not_checked@17 not_checked@113
content/blog/2021-02-23-set-up-your-own-vpn-on-raspberry-pi/index.md: complete not_checked@5 not_checked@40 not_checked@47 not_checked@67 not_checked@91 not_checked@189 not_checked@217 not_checked@238
