_posts/2014-10-21-Python-PAM-Twilio-2fa.markdown: incomplete broken_feed@1
_posts/2015-03-13-Oxidation-Of-Borneol-To-Camphor.markdown: complete not_checked@49
_posts/2015-03-21-Updates.markdown: complete broken_link@8 broken_link@9
_posts/2015-03-28-ImgurScrot.markdown: incomplete missing_text@41
_posts/2015-05-15-Starting-DDK.markdown: complete not_checked@14 not_checked@20 not_checked@21 not_checked@28 not_checked@34
_posts/2015-11-26-Practical-Exploitation-of-Portfail.markdown: complete structure_changed@17
