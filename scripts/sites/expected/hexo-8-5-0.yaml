source/_posts/IOT-security-re.md: incomplete title_mismatch@2 extra_text@22
