//! Random programs of three crates, whose flat files must print what Cargo's builds do.
//!
//! To try others, set `SEEDS` to a range such as `100..200`.

use std::env;

use assert_cmd::Command;
use fastrand::Rng;

use crate::scratch::{stdout_of, Scratch};

const CRATES: [&str; 3] = ["base", "gridkit", "toy"];

/// The code of a module, and an expression that gets a number from it. In both, `{A}` and `{B}` are
/// such expressions of earlier modules, `{N}` is a number, `{ID}` is one that no other module has,
/// and `{C}` is a condition. `@` is a path to the module, and `%` one to its crate.
const MODULES: [(&str, &str); 16] = [
    ("pub fn get() -> u64 { {N} ^ {A} } pub fn idle() -> u64 { {B} }", "@get()"),
    ("pub static VALUE: &str = \"{N}\"; pub struct Index;", "@VALUE.parse::<u64>().unwrap()"),
    (
        "pub trait Word { const VALUE: &'static str = \"7\"; } impl<T> Word for T {} pub struct Item;
        mod far { use super::Item as Index; impl Index { pub const VALUE: &'static str = \"{N}\"; } }",
        "{ use @Word as _; @Item::VALUE.parse::<u64>().unwrap() + u8::VALUE.len() as u64 }",
    ),
    (
        "pub trait Get { fn get(&self) -> u64 { {A} } } pub struct Item; fn get() -> u64 { {B} }
        mod far { type Box = super::Item; impl super::Get for Box { fn get(&self) -> u64 { super::get() } } }",
        "{ let it: &dyn @Get = &@Item; it.get() }",
    ),
    (
        "pub struct Item; mod far { const _: () = {
            impl Drop for super::Item { fn drop(&mut self) { println!(\"{N}\") } } }; }",
        "{ let _it = @Item; 1_u64 }",
    ),
    (
        "pub struct Item; pub struct Other; macro_rules! make { ($t:ty, $n:expr) => {
            impl Drop for $t { fn drop(&mut self) { println!(\"{}\", $n) } } } }
        make!(Item, {A}); make!(Other, {B});",
        "{ let _it = @Item; 2_u64 }",
    ),
    (
        "use std::ops; pub struct Item(pub [u64; 2]); pub struct Box;
        impl ops::Deref for Item { type Target = [u64]; fn deref(&self) -> &[u64] { &self.0 } }
        impl ops::Index<usize> for Item { type Output = u64; fn index(&self, at: usize) -> &u64 { &self.0[1 - at] } }",
        "{ let it = @Item([3, {N}]); it[0] + it.len() as u64 }",
    ),
    (
        "pub trait Get { fn get{ID}(&self) -> u64; } impl Get for u8 { fn get{ID}(&self) -> u64 { {A} } }
        impl<T> Get for Box<T> { fn get{ID}(&self) -> u64 { {B} } }",
        "{ use @Get; let it = std::boxed::Box::new(1_u8); it.get{ID}() }",
    ),
    (
        "pub fn get() -> u64 { {A} } #[macro_export] macro_rules! get{ID} { () => { $crate::m{ID}::get() ^ {N} } }",
        "%get{ID}!()",
    ),
    ("#[cfg({C})] pub fn get() -> u64 { {A} } #[cfg(not({C}))] pub fn get() -> u64 { {B} }", "@get()"),
    ("pub fn get() -> u64 { if cfg!({C}) { {A} } else { {B} } }", "@get()"),
    ("pub fn get() -> u64 { #[cfg({C})] println!(\"{}\", {A}); {N} }", "@get()"),
    (
        "pub const VALUE: bool = cfg!({C}); pub fn get<const ON: bool>() -> u64 { if ON { {A} } else { {B} } }",
        "@get::<{ @VALUE }>()",
    ),
    (
        "pub trait Get { fn get() -> u64; } impl Get for u8 { fn get() -> u64 { {A} } }
        impl Get for i8 { fn get() -> u64 { {B} } } pub fn get<T: Get>() -> u64 { T::get() }
        #[cfg({C})] pub type Item = u8; #[cfg(not({C}))] pub type Item = i8;",
        "@get::<@Item>()",
    ),
    (
        "pub struct Item(u64); pub fn get() -> Item { Item({A}) } pub fn show() -> u64 {
            let it = get(); #[cfg({C})] println!(\"{}\", it); it.0 }
        impl std::fmt::Display for Item { fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result { ({B}).fmt(out) } }",
        "@show()",
    ),
    (
        "pub struct Item; impl Item { pub(crate) fn get(&self) -> u64 { {A} } }
        pub trait Get { fn get(&self) -> u64 { {B} } } impl Get for Item {}",
        "{ use @Get as _; @Item.get() }",
    ),
];

/// `panic` stands for the conditions of another machine, which flatten cannot try.
const CONDITIONS: [&str; 7] = [
    "debug_assertions",
    "ONLINE_JUDGE",
    "panic = \"abort\"",
    "all(not(ONLINE_JUDGE), panic = \"unwind\")",
    "feature = \"on\"",
    "any(feature = \"off\", local)",
    "not(test)",
];

const FLAGS: [&str; 4] =
    ["-Cdebug-assertions=off", "--cfg=ONLINE_JUDGE", "-Cpanic=abort", "--cfg=local"];

/// A module that later code may use.
struct Module {
    library: &'static str,
    id: usize,
    expression: String,
}

/// An expression of one of the `modules`, for the crate `here`. It may need more `imports`.
fn expression(rng: &mut Rng, modules: &[Module], here: &str, imports: &mut String) -> String {
    let Some(module) = rng.choice(modules) else { return "5_u64".into() };
    let root = if module.library == here { "crate" } else { module.library };
    let (path, name) = (format!("{root}::m{}", module.id), format!("via{}", imports.len()));
    *imports += &match rng.u8(..4) {
        0 => {
            return module
                .expression
                .replace('@', &format!("{path}::"))
                .replace('%', &format!("{root}::"))
        }
        1 => format!("use {path} as {name};\n"),
        2 => format!("use {path}::{{self as {name}}};\n"),
        _ => format!("mod {name} {{ pub use {path}::*; }}\n"),
    };
    module.expression.replace('@', &format!("self::{name}::")).replace('%', &format!("{root}::"))
}

/// The source of the crate `here`, whose modules are added to `modules`.
fn source(rng: &mut Rng, modules: &mut Vec<Module>, here: &'static str) -> String {
    let libraries = CRATES.iter().take_while(|&&it| it != here);
    let mut source = libraries
        .fold("#![allow(warnings)]\n".into(), |all: String, it| all + "extern crate " + it + ";\n");
    for _ in 0..if here == "toy" { 3 } else { 14 } {
        let ((code, value), id, mut imports) =
            (MODULES[rng.usize(..MODULES.len())], modules.len(), String::new());
        let [a, b] = [(); 2].map(|()| expression(rng, modules, here, &mut imports));
        let (number, condition) = (rng.u8(..).to_string(), rng.choice(CONDITIONS).unwrap());
        let parts = [
            ("{N}", &*number),
            ("{C}", condition),
            ("{ID}", &id.to_string()),
            ("{A}", &a),
            ("{B}", &b),
        ];
        let fill = |text: &str| {
            parts.iter().fold(text.to_owned(), |text, (hole, part)| text.replace(hole, part))
        };
        source += &match (rng.bool(), imports + &fill(code)) {
            (true, body) => format!("pub mod m{id} {{\n{body}\n}}\n"),
            (false, body) => format!(
                "mod of{id} {{ pub mod get {{\n{body}\n}} }} pub use self::of{id}::get as m{id};\n"
            ),
        };
        modules.push(Module { library: here, id, expression: fill(value) });
    }
    if here == "toy" {
        let values = [(); 4].map(|()| expression(rng, modules, here, &mut source));
        source += &format!("fn main() {{ println!(\"{{:?}}\", [{}]); }}\n", values.join(", "));
    }
    println!("// {here}\n{source}");
    source
}

#[test]
fn a_random_program_prints_the_same_as_one_file() {
    let seeds = env::var("SEEDS").unwrap_or("0..3".into());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let (mut rng, mut modules) = (Rng::with_seed(seed), Vec::new());
        let (mut scratch, mut dependencies) = (Scratch::new("", ""), String::new());
        for name in CRATES {
            let file = if name == "toy" { "main" } else { "lib" };
            let edition = rng.choice(["2015", "2018", "2021", "2021", "2021", "2024"]).unwrap();
            scratch = scratch
                .with_package(name, &format!("{dependencies}[features]\ndefault = ['on']\non = []"))
                .changed(&format!("crates/{name}/Cargo.toml"), "2021", edition)
                .with(
                    &format!("crates/{name}/src/{file}.rs"),
                    source(&mut rng, &mut modules, name),
                );
            dependencies += &format!("{name}.path = '../{name}'\n");
        }
        let flags: Vec<&str> = FLAGS.into_iter().filter(|_| rng.bool()).collect();
        println!("seed {seed}, with {flags:?}");
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(scratch.path(""))
            .env_remove("CARGO_TARGET_DIR")
            .env("RUSTFLAGS", flags.join(" "));
        let expected = stdout_of(cargo.args(["run", "--quiet"]).assert().success());
        super::assert_prints_on_a_judge(&scratch, &flags, &expected);
    }
}
