_posts/Binary Exploitation/phoenix/2021-06-06-1-stack0.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-06-2-stack1.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-06-3-stack2.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-06-4-stack3.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-06-5-stack4.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-11-1-stack5.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-11-2-format0.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-11-3-format1.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-11-4-format2.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-15-format3.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-16-format4.md: not_published
_posts/Binary Exploitation/phoenix/2021-06-24-heap0.md: not_published
_posts/Binary Exploitation/phoenix/2021-07-03-heap1.md: not_published
_posts/Binary Exploitation/protostar/2021-07-03-1-stack0.md: not_published
_posts/Binary Exploitation/protostar/2021-07-03-2-stack1.md: not_published
_posts/Binary Exploitation/protostar/2021-07-03-3-stack2.md: not_published
_posts/Binary Exploitation/protostar/2021-07-03-4-stack3.md: not_published
_posts/Binary Exploitation/protostar/2021-07-03-5-stack4.md: not_published
_posts/Binary Exploitation/ropemporium/2021-07-14-1-ret2win.md: not_published
_posts/Binary Exploitation/ropemporium/2021-07-14-2-split.md: not_published
_posts/Binary Exploitation/ropemporium/2021-07-14-3-split.md: not_published
_posts/Binary Exploitation/ropemporium/2021-07-15-1-callme.md: not_published
_posts/Binary Exploitation/ropemporium/2021-07-15-2-callme.md: not_published
_posts/Exploit Development/2021-03-26-shellcodeexploit.md: complete not_checked@15
_posts/Exploit Development/2021-03-28-formatstring.md: complete not_checked@14
_posts/Exploit Development/2021-03-30-bufferoverflow.md: complete not_checked@14
_posts/Exploit Development/2021-03-31-ret2libc.md: complete not_checked@15
_posts/Exploit Development/2021-04-14-got.md: complete not_checked@15
_posts/HackTheBox/2021-09-15-blue.md: not_published
_posts/HackTheBox/2021-09-16-1lame.md: not_published
_posts/HackTheBox/2021-09-16-2legacy.md: not_published
_posts/HackTheBox/2021-09-16-3love.md: not_published
_posts/HackTheBox/2021-09-16-4lacasadepapel.md: not_published
_posts/HackTheBox/2021-09-30-Jeeves.md: not_published
_posts/HackTheBox/2021-10-05-cap.md: not_published
_posts/HackTheBox/2021-10-14-monitor.md: not_published
_posts/Pwn Challenges/2021-06-03-3-bof.md: incomplete missing_text@379 code_altered@384
_posts/Pwn Challenges/2021-10-04-input.md: not_published
_posts/Pwn Challenges/2021-10-04-mistake.md: not_published
_posts/Pwn Challenges/2021-10-04-shellshock.md: not_published
