docs/sources/istio.md: incomplete code_as_text@327 raw_markup@328 code_altered@334
docs/sources/traefik-proxy.md: incomplete missing_code@11 missing_code@17 missing_code@25 missing_code@74 missing_code@80 meaning_changed@110 meaning_changed@111
