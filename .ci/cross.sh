# What the scripts that build for other systems share. They source it at the top of the project.

# Their toolchains and builds stay apart from the ordinary build.
cross=${FOXLIFE_CROSS_DIR:-$PWD/target/cross}

# Puts a Rust from conda-forge first on the PATH. The arguments are a folder's name and packages.
use_conda_rust() {
    local prefix=$cross/$1
    shift
    if ! command -v micromamba >/dev/null; then
        echo "This needs either a rustup that can add targets, or micromamba." >&2
        exit 1
    fi
    [[ -x $prefix/bin/cargo ]] || micromamba create -y -q -p "$prefix" -c conda-forge "$@"
    PATH=$prefix/bin:$PATH
}

# Makes cargo build for a target. Where rustup cannot add it, its standard library is compiled too.
use_target() {
    export CARGO_BUILD_TARGET=$1 CARGO_TARGET_DIR=$cross/$1
    if ! rustup target add "$1" 2>/dev/null; then
        use_conda_rust rust-with-source rust=1.95.0 rust-src=1.95.0
        export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
    fi
}
