//! Random programs of three crates, whose flattened files must print what Cargo's builds do.
//!
//! Each crate is a chain of modules, each of which uses earlier ones. The judge is a random machine
//! with random flags, of which flatten is not told. To try other programs, set `SEEDS` to a range
//! such as `100..200`.

use std::env;

use assert_cmd::Command;
use fastrand::Rng;

use super::other_machines::{as_on, output_on, LINUX, WINDOWS_32};
use crate::scratch::{stdout_of, Scratch};

/// Each crate depends on those before it. The last is the solution.
const CRATES: [&str; 3] = ["base", "gridkit", "toy"];
const MODULES_OF_A_LIBRARY: usize = 14;
const MODULES_OF_THE_SOLUTION: usize = 3;

/// A kind of module. In both texts, `{A}` and `{B}` stand for values of earlier modules, `{N}` for a
/// number, `{ID}` for a number that no other module has, and `{C}` for a condition.
struct Template {
    code: &'static str,
    /// An expression that gets a number from the module. `@` is a path to the module, and `%` a path
    /// to its crate.
    value: &'static str,
}

const TEMPLATES: &[Template] = &[
    Template {
        code: "pub fn get() -> u64 { {N} ^ {A} } pub fn idle() -> u64 { {B} }",
        value: "@get()",
    },
    Template {
        code: "pub static VALUE: &str = \"{N}\"; pub struct Index;",
        value: "@VALUE.parse::<u64>().unwrap()",
    },
    Template {
        code: "pub trait Word { const VALUE: &'static str = \"7\"; } impl<T> Word for T {} pub struct Item;
            mod far { use super::Item as Index; impl Index { pub const VALUE: &'static str = \"{N}\"; } }",
        value: "{ use @Word as _; @Item::VALUE.parse::<u64>().unwrap() + u8::VALUE.len() as u64 }",
    },
    Template {
        code: "pub trait Get { fn get(&self) -> u64 { {A} } } pub struct Item; fn get() -> u64 { {B} }
            mod far { type Box = super::Item; impl super::Get for Box { fn get(&self) -> u64 { super::get() } } }",
        value: "{ let item: &dyn @Get = &@Item; item.get() }",
    },
    Template {
        code: "pub struct Item; mod far { const _: () = {
            impl Drop for super::Item { fn drop(&mut self) { println!(\"{N}\") } } }; }",
        value: "{ let _item = @Item; 1_u64 }",
    },
    Template {
        code: "pub struct Item; pub struct Other; macro_rules! make { ($t:ty, $n:expr) => {
            impl Drop for $t { fn drop(&mut self) { println!(\"{}\", $n) } } } }
            make!(Item, {A}); make!(Other, {B});",
        value: "{ let _item = @Item; 2_u64 }",
    },
    Template {
        code: "use std::ops; pub struct Item(pub [u64; 2]); pub struct Box;
            impl ops::Deref for Item { type Target = [u64]; fn deref(&self) -> &[u64] { &self.0 } }
            impl ops::Index<usize> for Item { type Output = u64; fn index(&self, at: usize) -> &u64 { &self.0[1 - at] } }",
        value: "{ let item = @Item([3, {N}]); item[0] + item.len() as u64 }",
    },
    Template {
        code: "pub trait Get { fn get{ID}(&self) -> u64; } impl Get for u8 { fn get{ID}(&self) -> u64 { {A} } }
            impl<T> Get for Box<T> { fn get{ID}(&self) -> u64 { {B} } }",
        value: "{ use @Get; let item = std::boxed::Box::new(1_u8); item.get{ID}() }",
    },
    Template {
        code: "pub fn get() -> u64 { {A} } #[macro_export] macro_rules! get{ID} { () => { $crate::m{ID}::get() ^ {N} } }",
        value: "%get{ID}!()",
    },
    Template {
        code: "#[cfg({C})] pub fn get() -> u64 { {A} } #[cfg(not({C}))] pub fn get() -> u64 { {B} }",
        value: "@get()",
    },
    Template {
        code: "pub fn get() -> u64 { if cfg!({C}) { {A} } else { {B} } }",
        value: "@get()",
    },
    Template {
        code: "pub fn get() -> u64 { #[cfg({C})] println!(\"{}\", {A}); {N} }",
        value: "@get()",
    },
    Template {
        code: "pub const VALUE: bool = cfg!({C}); pub fn get<const ON: bool>() -> u64 { if ON { {A} } else { {B} } }",
        value: "@get::<{ @VALUE }>()",
    },
    Template {
        code: "pub trait Get { fn get() -> u64; } impl Get for u8 { fn get() -> u64 { {A} } }
            impl Get for i8 { fn get() -> u64 { {B} } } pub fn get<T: Get>() -> u64 { T::get() }
            #[cfg({C})] pub type Item = u8; #[cfg(not({C}))] pub type Item = i8;",
        value: "@get::<@Item>()",
    },
    Template {
        code: "pub struct Item(u64); pub fn get() -> Item { Item({A}) } pub fn show() -> u64 {
            let item = get(); #[cfg({C})] println!(\"{}\", item); item.0 }
            impl std::fmt::Display for Item { fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result { ({B}).fmt(out) } }",
        value: "@show()",
    },
    Template {
        code: "pub struct Item; impl Item { pub(crate) fn get(&self) -> u64 { {A} } }
            pub trait Get { fn get(&self) -> u64 { {B} } } impl Get for Item {}",
        value: "{ use @Get as _; @Item.get() }",
    },
    Template {
        code: "pub trait Get { fn get() -> u64; } pub struct Item; pub struct Other;
            macro_rules! make { ($t:ty; get: $how:expr) => { impl Get for $t { fn get() -> u64 { $how(1, 2) } } } }
            make!(Other; get: |_, _| {B});
            make!(Item; get: |_, _| {A});",
        value: "<@Item as @Get>::get()",
    },
    Template {
        code: "macro_rules! make { ($($name:ident = $value:expr),*) => { $(pub fn $name(&self) -> u64 { $value })* } }
            pub struct Item;
            impl Item {
                make!(get = {A}, idle = {B});
                make!(other = {B});
            }",
        value: "@Item.get()",
    },
    Template {
        code: "macro_rules! make { ($name:ident, $value:expr) => { pub mod $name { pub struct Item; }
                impl Drop for $name::Item { fn drop(&mut self) { println!(\"{}\", $value) } } } }
            make!(get, {A});
            make!(idle, {B});",
        value: "{ let _item = @get::Item; 3_u64 }",
    },
    Template {
        code: "pub struct Item;
            impl Drop for Item { fn drop(&mut self) { println!(\"{}\", {A}) } }
            pub fn get() -> u64 { if cfg!({C}) { let _item = Item; } {N} }",
        value: "@get()",
    },
    Template {
        code: "#[cfg({C})] mod detail { pub fn get() -> u64 { super::first() } }
            #[cfg(not({C}))] mod detail { pub fn get() -> u64 { super::second() } }
            fn first() -> u64 { {A} }
            fn second() -> u64 { {B} }
            pub use self::detail::*;",
        value: "@get()",
    },
];

const CONDITIONS: &[&str] = &[
    "debug_assertions",
    "ONLINE_JUDGE",
    "not(atcoder)",
    "any(not(ONLINE_JUDGE), windows)",
    "all(atcoder, panic = \"unwind\")",
    "panic = \"abort\"",
    "windows",
    "unix",
    "not(target_os = \"linux\")",
    "target_pointer_width = \"32\"",
    "feature = \"on\"",
    "any(feature = \"off\", local)",
    "not(test)",
];

/// The judge passes some of these.
const FLAGS: [&str; 5] = [
    "-Cdebug-assertions=off",
    "-Cpanic=abort",
    "--cfg=local",
    "--cfg=ONLINE_JUDGE",
    "--cfg=atcoder",
];

/// Whichever flags the judge passes, the file must do what Cargo's build does with these.
const ALWAYS_TRUE: &str = "--cfg=ONLINE_JUDGE --cfg=atcoder";

/// A module that later code may use.
struct Module {
    crate_name: &'static str,
    id: usize,
    value: String,
}

struct Generator {
    rng: Rng,
    modules: Vec<Module>,
}

impl Generator {
    /// The source of the crate `here`.
    fn source(&mut self, here: &'static str) -> String {
        let mut source = String::from("#![allow(warnings)]\n");
        for library in CRATES.iter().take_while(|&&name| name != here) {
            source += &format!("extern crate {library};\n");
        }

        let is_solution = here == "toy";
        let count = if is_solution { MODULES_OF_THE_SOLUTION } else { MODULES_OF_A_LIBRARY };
        for _ in 0..count {
            source += &self.module(here);
        }
        if is_solution {
            let values = [(); 4].map(|()| self.value(here, &mut source)).join(", ");
            source += &format!("fn main() {{ println!(\"{{:?}}\", [{values}]); }}\n");
        }
        source
    }

    /// The code of a new module in the crate `here`.
    fn module(&mut self, here: &'static str) -> String {
        let template = self.rng.choice(TEMPLATES).unwrap();
        let id = self.modules.len();
        let mut imports = String::new();
        let fillings = [
            ("{N}", self.rng.u8(..).to_string()),
            ("{C}", self.rng.choice(CONDITIONS).unwrap().to_string()),
            ("{ID}", id.to_string()),
            ("{A}", self.value(here, &mut imports)),
            ("{B}", self.value(here, &mut imports)),
        ];
        let fill = |text: &str| {
            fillings
                .iter()
                .fold(text.to_owned(), |text, (hole, filling)| text.replace(hole, filling))
        };
        self.modules.push(Module { crate_name: here, id, value: fill(template.value) });

        let body = imports + &fill(template.code);
        if self.rng.bool() {
            format!("pub mod m{id} {{\n{body}\n}}\n")
        } else {
            format!(
                "mod of{id} {{ pub mod get {{\n{body}\n}} }} pub use self::of{id}::get as m{id};\n"
            )
        }
    }

    /// The value of some earlier module, as the crate `here` writes it. It may need more `imports`.
    fn value(&mut self, here: &str, imports: &mut String) -> String {
        let Some(module) = self.rng.choice(&self.modules) else { return "5_u64".into() };
        let root = if module.crate_name == here { "crate" } else { module.crate_name };
        let full_path = format!("{root}::m{}", module.id);

        let alias = format!("via{}", imports.len());
        let import = match self.rng.u8(..4) {
            0 => String::new(),
            1 => format!("use {full_path} as {alias};\n"),
            2 => format!("use {full_path}::{{self as {alias}}};\n"),
            _ => format!("mod {alias} {{ pub use {full_path}::*; }}\n"),
        };
        *imports += &import;

        let path = if import.is_empty() { full_path } else { format!("self::{alias}") };
        module.value.replace('@', &format!("{path}::")).replace('%', &format!("{root}::"))
    }
}

/// A workspace of the `CRATES`, each with its edition and its source.
fn workspace(editions: &[&str], sources: &[String]) -> Scratch {
    let mut scratch = Scratch::new("", "");
    let mut dependencies = String::new();
    for (position, name) in CRATES.into_iter().enumerate() {
        let file = if name == "toy" { "main" } else { "lib" };
        scratch = scratch
            .with_package(name, &format!("{dependencies}[features]\ndefault = ['on']\non = []"))
            .changed(&format!("crates/{name}/Cargo.toml"), "2021", editions[position])
            .with(&format!("crates/{name}/src/{file}.rs"), &sources[position]);
        dependencies += &format!("{name}.path = '../{name}'\n");
    }
    scratch
}

fn output_under_cargo(scratch: &Scratch, flags: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(scratch.path("")).env_remove("CARGO_TARGET_DIR");
    cargo.env("RUSTFLAGS", format!("{ALWAYS_TRUE} {}", flags.join(" ")));
    stdout_of(cargo.args(["run", "--quiet"]).assert().success())
}

fn try_program(seed: u64) {
    let mut generator = Generator { rng: Rng::with_seed(seed), modules: Vec::new() };
    let sources = CRATES.map(|name| generator.source(name));
    let mut rng = generator.rng;
    let editions =
        CRATES.map(|_| rng.choice(["2015", "2018", "2021", "2021", "2021", "2024"]).unwrap());
    let flags: Vec<&str> = FLAGS.into_iter().filter(|_| rng.bool()).collect();
    let machine = rng.choice([LINUX, WINDOWS_32]).unwrap();
    println!("{}\nseed {seed}: {editions:?}, {flags:?}, {machine:?}", sources.join("\n"));

    let on_the_judge = sources.each_ref().map(|source| as_on(machine, source));
    let expected = output_under_cargo(&workspace(&editions, &on_the_judge), &flags);

    let at_the_desk = workspace(&editions, &sources);
    let flattened = stdout_of(at_the_desk.xtask(&["flatten", "toy"]).assert().success());
    assert_eq!(output_on(machine, &flattened, &flags), expected, "seed {seed}");
}

#[test]
fn a_random_program_prints_the_same_as_one_file() {
    let seeds = env::var("SEEDS").unwrap_or("0..3".into());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        try_program(seed);
    }
}
