//! Embeds every folder of `games` and every file of `turn-orders`, so that no Rust code lists them. It does the same
//! for their editions in format 1, which are kept in `released/format-1`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../..");
    embed(&root, "builtins.rs")?;
    embed(&root.join("released/format-1"), "builtins-format-1.rs")
}

fn embed(root: &Path, output: &str) -> io::Result<()> {
    let mut entries = Vec::new();
    for folder in sorted(&root.join("games"))? {
        let mut files = sorted(&folder)?;
        files.sort_by_key(|file| file.extension().is_none_or(|extension| extension != "toml"));
        entries.push(entry(&folder, false, &files));
    }
    entries.extend(sorted(&root.join("turn-orders"))?.iter().map(|file| entry(file, true, std::slice::from_ref(file))));
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join(output), format!("&[{}]", entries.concat()))
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.to_string_lossy().starts_with('.')));
    paths.sort();
    Ok(paths)
}

fn entry(path: &Path, is_turn_order: bool, files: &[PathBuf]) -> String {
    let file = |file: &PathBuf| format!("({:?}, include_bytes!({file:?})),", file.file_name().unwrap_or_default());
    let (name, files) = (path.file_stem().unwrap_or_default(), files.iter().map(file).collect::<String>());
    format!("Builtin {{ name: {name:?}, is_turn_order: {is_turn_order}, files: &[{files}] }},\n")
}
