literal_enums: true
docstrings_on_attributes: true
content_type_overrides:
  application/zip: application/octet-stream
  image/png: application/octet-stream
  application/openmetrics-text; version=1.0.0; charset=utf-8: text/plain
