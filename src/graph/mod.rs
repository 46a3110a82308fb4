//! The workflow graph in Neo4j, derived from Postgres.
