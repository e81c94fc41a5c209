blog/2015-05-15-how-to-implement-singly-linked-list-in-java.md: complete not_checked@25
