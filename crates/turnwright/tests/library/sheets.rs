//! The requests that serve an editor of tables.
