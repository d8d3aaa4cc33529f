//! Embeds every folder of `locales`, so that no Rust code lists the languages. English comes first.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=locales");
    let mut folders = sorted(&Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("locales"))?;
    folders.retain(|folder| folder.is_dir());
    folders.sort_by_key(|folder| !folder.ends_with("en"));
    let mut locales = String::new();
    for folder in &folders {
        let files = sorted(folder)?.into_iter().filter(|file| file.extension().is_some_and(|end| end == "ftl"));
        let files: String = files.map(|file| format!("include_str!({file:?}),")).collect();
        locales += &format!("Locale::new({:?}, &[{files}]),\n", folder.file_name().unwrap_or_default());
    }
    let code = format!("static LOCALES: [Locale; {}] = [{locales}];", folders.len());
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("locales.rs"), code)
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
