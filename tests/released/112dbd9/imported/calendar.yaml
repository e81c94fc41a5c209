# Imported from WordPress.
posts:
  - source: posts/wheel.html
    access: public
    date: "2026-03-04T09:00:00+00:00"
    url: https://diary.example/wheel/
  - source: posts/cafe.html
    access: public
    date: "2026-03-04T09:00:00+00:00"
    url: https://diary.example/cafe/
  - source: posts/accounts.html
    access: restricted
    date: "2026-03-04T09:00:00+00:00"
    url: https://diary.example/accounts/
  - source: posts/visiting.html
    access: public
    date: "2026-03-04T09:00:00+00:00"
    url: https://diary.example/visiting/
  - source: posts/otters.html
    access: public
