"""The OpenAPI document, made from the table of endpoints, the marshmallow schemas and the JSON Schemas."""
