# Any server. A status's id has 18 digits, which tells its address from other sites' /@name/number.
paths: ^/(@[^/]+|users/[^/]+/statuses)/\d{15,}/?$
via: api
chrome: .quote-inline
unrendered: [bold, heading, link, fence, code, table, strikethrough, footnote]
