posts:
  - source: letters/spring.md
    url: https://letters.example/spring
    profile: mill
    views: signed_in
  - source: letters/autumn.md
    url: https://letters.example/autumn
