//! What can stop a build.

use std::io;
use std::path::{Path, PathBuf};

/// Why a guest crate could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error("{}`{}` uses {construct}{}", prefix(&.within.place), .within.function, chain(.used_by))]
    Unsupported {
        within: Mention,
        /// What uses it, what uses that, and so on up to a `no_mangle` symbol.
        used_by: Vec<Mention>,
        construct: Construct,
    },
    #[error("{}`global_asm!` is not supported: put the code in a `.s` file under `src`", prefix(.0))]
    GlobalAssembly(Option<String>),
    #[error("cannot describe the program for debuggers: {0}")]
    DebugInfo(Box<dyn std::error::Error + Send + Sync>),
    #[error("GCC has taken A6 as a frame pointer: see `link.w` in {0}")]
    FramePointer(PathBuf),
    #[error("cannot run `{program}`: {cause}\n{remedy}")]
    MissingTool {
        program: String,
        remedy: &'static str,
        cause: io::Error,
    },
    #[error(
        "cannot find the source of Rust's `core` library\n\
         Run `rustup component add rust-src{option}` in the project's folder, or copy the `library` folder of rust-src {version} to {}",
        .cache.display()
    )]
    MissingRustSource {
        version: String,
        /// Names the release to rustup, where the folder does not.
        option: String,
        cache: PathBuf,
    },
    #[error(
        "rustc {version} is untested, and may fail to build for the QL. The tested release is {tested}\n\
         Run `rustup toolchain install {tested}`, and have the project pin no other release"
    )]
    UntestedRust {
        version: String,
        tested: &'static str,
    },
    #[error("`{program}` failed\n{output}")]
    ToolFailed { program: String, output: String },
    #[error("`{package}` does not compile")]
    Compilation { package: String },
    #[error("{}: {problem}", .path.display())]
    Manifest { path: PathBuf, problem: String },
    #[error(transparent)]
    Elf(#[from] qleap_elf::Error),
    #[error("{}: {cause}", .path.display())]
    Io { path: PathBuf, cause: io::Error },
}

/// A function or a static, and a line in it.
#[derive(Debug)]
pub struct Mention {
    /// The demangled name. Inlined code counts as its caller's.
    pub function: String,
    /// As `FILE:LINE`.
    pub place: Option<String>,
}

/// Something in a Rust program that cannot be turned into 68000 code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Construct {
    #[error("a float other than `f32` and `f64`, which is not supported")]
    FloatingPoint,
    #[error("a {0}-bit integer, but 128 bits is the most that is supported")]
    WideInteger(u32),
    #[error("a SIMD vector, which is not supported")]
    Vector,
    #[error("`asm!`, which is not supported: put the code in a `.s` file under `src`")]
    InlineAssembly,
    #[error(
        "a structure passed by value to an `extern \"C\"` function, which is not supported: pass a reference"
    )]
    StructByValue,
    #[error("a variadic function, which is not supported")]
    Variadic,
    #[error(
        "the heap, but there is none: set `heap = BYTES` under [package.metadata.ql] in Cargo.toml"
    )]
    NoHeap,
    #[error("a pointer at an odd offset in a packed static, which cannot be relocated")]
    OddPointer,
    #[error("an alignment of {0} bytes, but {1} is the most that is supported")]
    Alignment(u32, u32),
    #[error("the intrinsic `llvm.{0}`, which is not supported")]
    Intrinsic(String),
    #[error("LLVM IR that is not understood, at `{0}`")]
    Unknown(String),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io {
            path: path.to_owned(),
            cause,
        }
    }
}

fn prefix(place: &Option<String>) -> String {
    place.iter().map(|it| format!("{it}: ")).collect()
}

fn chain(users: &[Mention]) -> String {
    let line = |Mention { function, place }: &Mention| match place {
        Some(place) => format!("\n  used by `{function}`, {place}"),
        None => format!("\n  used by `{function}`"),
    };
    users.iter().map(line).collect()
}
