posts/cisco-ideathon-2020-journey.md: incomplete truncated@9
posts/coding-exercise-tictactoe.md: incomplete text_changed@7 truncated@9
posts/grpc-scala-server.md: incomplete truncated@7
posts/hello-world.md: incomplete truncated@7
posts/linkedlist-implementation-operations.md: incomplete truncated@9
