# The generator knows no image types, and would leave out the reply of `render`.
content_type_overrides:
  image/svg+xml: text/plain
post_hooks: []
