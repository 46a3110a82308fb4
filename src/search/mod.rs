//! Search over workflows, and the vector index derived from Postgres.
