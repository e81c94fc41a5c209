source/mina-project/userguide/ch2-basics/ch2.1-application-architecture.md: complete not_checked@31
source/mina-project/userguide/ch2-basics/ch2.2-sample-tcp-server.md: complete not_checked@26
