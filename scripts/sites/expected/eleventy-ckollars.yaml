src/content/blog/2012-5-25-the-next-steps.md: complete unstyled@1
src/content/blog/2012-6-17-pledge-to-the-next-60-days.md: complete unstyled@1
src/content/blog/2012-7-22-fireworks.md: complete unstyled@1
src/content/blog/2013-5-18-hacking-code-to-help-friend.md: complete unstyled@1 not_checked@10 not_checked@20
src/content/blog/2013-5-20-christopherkollarsdotcom-v2point0-i-guess.md: complete unstyled@1
src/content/blog/2013-5-29-why-didnt-i-ever-do-this.md: complete unstyled@1 not_checked@10
src/content/blog/2013-6-3-taking-chances-with-no-regrets.md: complete unstyled@1 broken_link@14 not_checked@18
src/content/blog/2013-7-1-followup-to-my-pledge.md: complete unstyled@1
src/content/blog/2014-10-14-monday.md: complete unstyled@1
src/content/blog/2014-10-8-excuse-the-mess.md: complete unstyled@1
src/content/blog/2014-12-5-sass-map-and-my-breakpoints.md: complete unstyled@1
src/content/blog/2016-10-31-google.md: incomplete draft_is_live@1 unstyled@1
src/content/blog/2016-10-31-options-page-with-advanced-custom-fields.md: complete unstyled@1
src/content/blog/2016-9-24-one-year.md: incomplete draft_is_live@1 unstyled@1
src/content/blog/2016-9-24-options-and-acf.md: complete unstyled@1
src/content/blog/2016-9-24-sass-ampersand.md: complete unstyled@1
src/content/blog/2016-9-9-to-snippets-and-beyond.md: complete unstyled@1
src/content/blog/2022-10-19-appium.md: complete unstyled@1
src/content/blog/2022-10-29-jest.md: complete unstyled@1
src/content/blog/2022-10-31.md: complete unstyled@1
src/content/blog/2022-11-1.md: complete unstyled@1
src/content/blog/2022-2-7-apple-appstoreconnect.md: complete unstyled@1
src/content/blog/one-year.md: complete unstyled@1
