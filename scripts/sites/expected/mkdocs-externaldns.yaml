docs/sources/istio.md: incomplete code_as_text@327 raw_markup@328 code_altered@334
docs/sources/traefik-proxy.md: incomplete not_checked@12 not_checked@18 not_checked@26 not_checked@75 not_checked@81 meaning_changed@110 meaning_changed@111
