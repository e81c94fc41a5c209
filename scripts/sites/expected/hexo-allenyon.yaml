source/_posts/2013-04-04-SoftInputMethod.md: incomplete unreadable_on_phone@17
source/_posts/2013-05-11-custom-adapterview.md: incomplete text_changed@22
source/_posts/2013-05-14-lazylistview.md: incomplete missing_text@8 missing_text@17 missing_text@18 missing_code@24 missing_code@26 code_altered@34 missing_text@54 code_altered@60 code_altered@114 code_altered@142 not_checked@190
source/_posts/2013-05-14-lifealgorithm.md: complete not_checked@95
source/_posts/2013-05-15-app-widget.md: complete not_checked@9
source/_posts/2013-05-17-about-activeandroid.md: incomplete text_changed@23
source/_posts/2013-05-22-parallaxscrollview.md: complete not_checked@8
source/_posts/2013-05-31-exceptioncenter.md: complete structure_changed@114
source/_posts/2013-06-03-android-screen.md: incomplete meaning_changed@24 meaning_changed@30 meaning_changed@36 meaning_changed@42 meaning_changed@48 meaning_changed@54 meaning_changed@60 meaning_changed@66 meaning_changed@72 meaning_changed@78 meaning_changed@136 meaning_changed@142
source/_posts/2013-06-13-animation-interpolator.md: incomplete unreadable_on_phone@20 not_checked@30
source/_posts/2013-06-19-viewpage-intercept.md: incomplete unreadable_on_phone@26
source/_posts/2013-08-01-dynamic_load.md: incomplete unreadable_on_phone@44 code_altered@53 code_altered@81
source/_posts/2017年年终总结.md: complete not_checked@42
