extends: [recommended-strict]
telemetry: off
rules:
  # It takes a `required` under `if` or `not` for a field that nothing defines.
  no-required-schema-properties-undefined: off
  # A GET with no input, such as /healthz, has no 4xx to document.
  operation-4xx-response: off
  info-license: off
