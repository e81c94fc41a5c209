docs/sources/ambassador.md: complete structure_changed@15
docs/sources/gateway-api.md: complete structure_changed@45
docs/sources/gateway.md: complete structure_changed@119
docs/sources/ingress.md: complete structure_changed@36
docs/sources/istio.md: incomplete code_as_text@327 raw_markup@328 code_altered@334
docs/sources/service.md: complete structure_changed@17
docs/sources/traefik-proxy.md: incomplete not_checked@12 not_checked@18 not_checked@26 not_checked@75 not_checked@81 meaning_changed@110 meaning_changed@111
