content/posts/trumps-greenland-gambit-revisited.md: complete broken_link@46 broken_link@66
