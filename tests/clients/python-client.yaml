# The generator knows no image types, and would leave out the replies that are pictures.
content_type_overrides:
  image/png: application/octet-stream
  image/svg+xml: text/plain
post_hooks: []
