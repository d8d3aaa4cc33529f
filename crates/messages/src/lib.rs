//! Text for people, in each language.
