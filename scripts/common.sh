# What the scripts share. Source it from the root of the project.

readonly TARGET=${CARGO_TARGET_DIR:-$PWD/target}

fail() {
    echo "scripts/${0##*/}: $*" >&2
    exit 2
}

has() {
    command -v "$1" >/dev/null
}

run() {
    printf '\n==> [%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "${*//$PWD\//}"
    "$@"
}

install_debian_packages() {
    (($#)) || return 0
    has apt-get || fail "install these, then run again: $*"
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    run "${as_root[@]}" apt-get update -qq
    run "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

install_node_packages() {
    has npm || install_debian_packages nodejs npm
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || run npm ci --no-audit --no-fund
}

# Installs packages from conda-forge into one environment under `target`, and puts it first on the PATH.
use_conda_packages() {
    local home=$TARGET/conda package missing=()
    for package; do
        compgen -G "$home/conda-meta/${package%%=*}-[0-9]*.json" >/dev/null || missing+=("$package")
    done
    if ((${#missing[@]})); then
        has micromamba || fail "install micromamba, or these by other means, then run again: ${missing[*]}"
        local verb=create
        [[ ! -d $home/conda-meta ]] || verb=install
        run micromamba $verb --yes --quiet --prefix "$home" --override-channels --channel conda-forge "${missing[@]}"
    fi
    PATH=$home/bin:$PATH
}

has_rust_for() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# Makes `cargo` one that can build for a target: your own if rustup can add the target, or else conda-forge's.
use_rust_for() {
    has cargo || fail "install Rust first: https://rustup.rs"
    has_rust_for "$1" && return
    [[ -d $TARGET/conda/lib/rustlib/$1 ]] || ! has rustup || ! run rustup target add "$1" || return 0
    use_conda_packages rust=1.96 "rust-std-$1=1.96"
}
