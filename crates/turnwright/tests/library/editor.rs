//! The requests that serve an editor of game files.
