//! Seeded random Rust functions, which cannot panic and use nothing that differs between hosts.

use fastrand::Rng;

const TYPES: [&str; 10] = [
    "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "u128", "i128",
];
const FLOATS: [&str; 2] = ["f32", "f64"];
/// Wrappers in `support.rs`.
const ALIGNED: [&str; 5] = ["Natural", "Align4", "Align8", "Align32", "Align256"];
const VARIABLES: usize = 6;

/// A whole crate: `count` functions after what they build on, and a table of them.
pub fn program(seed: u64, count: usize) -> String {
    let mut source = include_str!("../random/support.rs").to_owned();
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        types: [""; _],
    };
    source.extend((0..count).map(|number| generator.function(number)));
    let names: String = (0..count).map(|number| format!("f{number}, ")).collect();
    source + &format!("const FUNCTIONS: [fn(&mut State, u64, u64) -> u64; {count}] = [{names}];\n")
}

struct Generator {
    random: Rng,
    /// Of the variables `v0` and up.
    types: [&'static str; VARIABLES],
}

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        self.random.choice(choices).unwrap()
    }

    fn function(&mut self, number: usize) -> String {
        self.types = [(); _].map(|()| self.pick(&TYPES));
        let mut text = format!("fn f{number}(s: &mut State, a: u64, b: u64) -> u64 {{\n");
        for (index, ty) in self.types.iter().enumerate() {
            text += &format!(
                "let mut v{index} = ({} >> {}) as {ty};\n",
                ["a", "b"][index % 2],
                8 * (index / 2)
            );
        }
        text += &self.block(2, 6);
        // Every fifth is a leaf, which keeps chains of calls short.
        if !number.is_multiple_of(5) {
            text += &format!(
                "v0 ^= f{}(s, v1 as u64, v2 as u64) as {};\n",
                number / 5 * 5,
                self.types[0]
            );
        }
        let sum: Vec<_> = (0..VARIABLES)
            .map(|index| format!("(v{index} as u64).rotate_left({})", 9 * index))
            .collect();
        format!("{text}{}\n}}\n", sum.join(" ^ "))
    }

    fn block(&mut self, depth: u32, most: usize) -> String {
        (0..self.random.usize(most / 2..=most))
            .map(|_| self.statement(depth) + "\n")
            .collect()
    }

    /// An index below `length`, which is a power of two. `usize` itself differs between hosts.
    fn index(&mut self, length: usize) -> String {
        format!("usize::from({} & {})", self.value("u8", 1), length - 1)
    }

    fn statement(&mut self, depth: u32) -> String {
        let number = self.random.usize(..VARIABLES);
        let (variable, ty, other) = (format!("v{number}"), self.types[number], self.pick(&TYPES));
        let [at, to] = [(); 2].map(|()| self.index(16));
        let value = self.value(ty, 3);
        match self.random.u32(..if depth == 0 { 18 } else { 23 }) {
            0..=3 => format!("{variable} = {value};"),
            4 => format!(
                "s.bytes[{at}] = {value} as u8; s.words[{}] ^= {variable} as u16;",
                self.index(8)
            ),
            5 => format!("s.longs[{}] = {value} as i32;", self.index(8)),
            6 => format!(
                "s.packed.{} = {value} as _;",
                self.pick(&["a", "b", "c", "d"])
            ),
            7 => {
                let order = self.pick(&["be", "le"]);
                format!(
                    "{{ let (at, new) = ({at}, {value}.to_{order}_bytes()); s.bytes[at..at + new.len()].copy_from_slice(&new); }}"
                )
            }
            8 => format!(
                "{{ let (at, to) = ({at}, {to}); s.bytes.copy_within(at..at + {}, to); }}",
                self.random.u32(..16)
            ),
            9 => {
                let style = self.pick(&["", "?", "x", "#06X", ">9", "+", "b", "o", "*^12"]);
                format!("{{ let value = {value}; let _ = write!(s, \"{{value:{style}}}\"); }}")
            }
            10 => {
                let method = self.pick(&[
                    "sort_unstable()",
                    "reverse()",
                    "rotate_left(3)",
                    "sort_unstable_by_key(|x| !*x)",
                ]);
                format!(
                    "s.{}.{method};",
                    self.pick(&["words", "longs", "bytes[5..14]"])
                )
            }
            11 => format!(
                "{{ let value = {value} as i16; if s.queue.push(value).is_err() {{ s.queue.retain(|x| *x > value); }} }}"
            ),
            12 => format!(
                "{{ let (x, y) = ({}, {}); let object: &dyn Mix = if {} {{ &x }} else {{ &y }}; \
                 let (odd, mixed) = black_box(object).mix({value} as u16); {variable} = (mixed >> u8::from(odd)) as {ty}; }}",
                self.value("i8", 1),
                self.value("u32", 1),
                self.condition(1),
            ),
            13 => format!(
                "{{ let mut local = {}({value}); let off = misalignment(&mut local); {variable} = local.0.wrapping_add(off as {ty}); }}",
                self.pick(&ALIGNED),
            ),
            14 => {
                let (wrapper, constant) = (self.pick(&ALIGNED), self.constant() as u16);
                // A constant, a static with a first value, and one that starts as zero.
                let (inner, first, read) = match self.random.u8(..3) {
                    0 => ("u16", constant.to_string(), "FIXED.0"),
                    1 => (
                        "AtomicU16",
                        format!("AtomicU16::new({constant})"),
                        "step(&FIXED.0)",
                    ),
                    _ => ("AtomicU16", "AtomicU16::new(0)".into(), "step(&FIXED.0)"),
                };
                format!(
                    "{{ static FIXED: {wrapper}<{inner}> = {wrapper}({first}); s.see(misalignment(&FIXED)); {variable} ^= {read} as {ty}; }}"
                )
            }
            15 => {
                let (atomic, of) = [
                    ("AtomicU8", "u8"),
                    ("AtomicI16", "i16"),
                    ("AtomicU32", "u32"),
                ][self.random.usize(..3)];
                let method = self.pick(&[
                    "swap",
                    "fetch_add",
                    "fetch_sub",
                    "fetch_and",
                    "fetch_nand",
                    "fetch_or",
                    "fetch_xor",
                    "fetch_min",
                    "fetch_max",
                ]);
                format!(
                    "{{ static CELL: {atomic} = {atomic}::new(7); s.see(CELL.{method}({value} as {of}, SeqCst) as u64); \
                     let expected = CELL.load(Relaxed) ^ ({variable} & 1) as {of}; \
                     s.see(CELL.compare_exchange(expected, 9, SeqCst, Relaxed).unwrap_or_else(|it| !it) as u64); }}"
                )
            }
            16 => format!(
                "{{ let (at, value) = ({at}, {value}); {variable} = s.use_heap(at, value as u32) as {ty}; }}"
            ),
            17 => {
                let (of, style) = (self.pick(&FLOATS), self.pick(&["e", "?", "9.3e"]));
                format!(
                    "{{ let value = {}; s.see(value.to_bits().into()); if value.is_normal() {{ let _ = write!(s, \"{{value:{style}}}\"); }} }}",
                    self.float(of, 2)
                )
            }
            18 | 19 => format!(
                "if {} {{\n{}}} else {{\n{}}}",
                self.condition(2),
                self.block(depth - 1, 3),
                self.block(depth - 1, 2)
            ),
            20 => format!(
                "for i in 0..{} & 7 {{\n{variable} = {variable}.wrapping_add(i as {ty});\n{}if {} {{ {}; }}\n{}}}",
                self.value(other, 1),
                self.block(depth - 1, 3),
                self.condition(1),
                self.pick(&["break", "continue"]),
                self.block(0, 1),
            ),
            21 => {
                let arms: String = (0..6)
                    .map(|arm| format!("{arm} => {{ {} }}\n", self.statement(0)))
                    .collect();
                format!("match {} & 7 {{\n{arms}_ => {{}} }}", self.value(other, 1))
            }
            _ => format!(
                "{variable} = match Shape::new({}, {value} as i64).max(Shape::Small(-9)) {{ Shape::Empty => 1, Shape::Small(x) => x as {ty}, \
                 Shape::Pair(x, y) => (u16::from(x) ^ y) as {ty}, Shape::Wide(x) => (x >> 13) as {ty} }};",
                self.value("u8", 1),
            ),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let (ty, of, is_float) = (
            self.pick(&TYPES),
            self.pick(&FLOATS),
            self.random.u8(..5) == 0,
        );
        let [left, right] = [(); 2].map(|()| match is_float {
            true => format!("({} / {})", self.float(of, depth), self.float(of, 0)),
            false => self.value(ty, depth),
        });
        let relation = self.pick(&["<", "<=", "==", "!=", ">", ">="]);
        let test = format!("({}({left} {relation} {right}))", self.pick(&["", "!"]));
        if depth > 0 && self.random.u8(..4) == 0 {
            return format!(
                "({test} {} {})",
                self.pick(&["&&", "||", "^"]),
                self.condition(depth - 1)
            );
        }
        test
    }

    /// Often at the edge of a type, or a mask of whole bytes, which tempts GCC to narrow an access.
    fn constant(&mut self) -> u64 {
        match self.random.u8(..4) {
            0 => self.random.u64(..20),
            1 => (1_u64 << (8 * self.random.u32(1..=8) - 1)) - self.random.u64(..2),
            2 => 0xFFFF << (8 * self.random.u32(..7)),
            _ => self.random.u64(..) >> self.random.u32(..64),
        }
    }

    /// Never a NaN, nor a zero that `min` chose, since Rust leaves the signs of those open.
    fn float(&mut self, ty: &str, depth: u32) -> String {
        let (whole, other) = (self.pick(&TYPES), self.pick(&FLOATS));
        let inner = match (depth.checked_sub(1), self.random.u8(..8)) {
            (None, 0..=2) => format!("{} as {ty}", self.value(whole, 0)),
            (None, 3..=5) => format!(
                "{ty}::from_bits(({} as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) as _)",
                self.value(whole, 0)
            ),
            (None, _) => format!(
                "{}_{ty}",
                self.pick(&["0.0", "-0.0", "0.1", "-2.5", "3e38", "1e-42", "255.5"])
            ),
            (Some(depth), choice) => {
                let (left, right) = (self.float(ty, depth), self.float(ty, depth));
                match choice {
                    0..=4 => format!("{left} {} {right}", self.pick(&["+", "-", "*", "/", "%"])),
                    5 => format!(
                        "{left}.{}({right}) + 0.0",
                        self.pick(&["min", "max", "copysign"])
                    ),
                    6 => format!(
                        "-{left}.{}()",
                        self.pick(&["abs", "signum", "recip", "to_radians"])
                    ),
                    _ => format!("{} as {ty}", self.float(other, depth)),
                }
            }
        };
        format!("tame::<{ty}>({inner})")
    }

    fn value(&mut self, ty: &str, depth: u32) -> String {
        let other = self.pick(&TYPES);
        let Some(depth) = depth.checked_sub(1) else {
            return match self.random.u8(..8) {
                0 | 1 => format!("({}_u64 as {ty})", self.constant()),
                3 if ty.ends_with("128") => format!(
                    "((v0 as {ty}) << 70 ^ v{} as {ty})",
                    self.random.usize(..VARIABLES)
                ),
                2 => format!(
                    "({{ s.packed.{} }} as {ty})",
                    self.pick(&["a", "b", "c", "d"])
                ),
                _ => format!("(v{} as {ty})", self.random.usize(..VARIABLES)),
            };
        };
        let right_depth = depth * self.random.u32(..2);
        let (left, right) = (self.value(ty, depth), self.value(ty, right_depth));
        let inner = match self.random.u8(..17) {
            0..=2 => {
                let manner = self.pick(&["wrapping", "wrapping", "saturating"]);
                format!(
                    "{left}.{manner}_{}({right})",
                    self.pick(&["add", "sub", "mul"])
                )
            }
            3 => format!(
                "{left}.checked_{}({right}).unwrap_or(3)",
                self.pick(&["add", "sub", "mul"])
            ),
            4 => format!(
                "{left}.checked_{}({right}).unwrap_or(5)",
                self.pick(&["div", "rem", "div_euclid"])
            ),
            5 | 6 => format!("({left} {} {right})", self.pick(&["&", "|", "^"])),
            7 | 8 => {
                let amount = if self.random.bool() {
                    format!("{right} as u32")
                } else {
                    (4 * self.random.u8(..32)).to_string()
                };
                format!(
                    "{left}.{}({amount})",
                    self.pick(&[
                        "wrapping_shl",
                        "wrapping_shr",
                        "wrapping_shr",
                        "rotate_left",
                        "rotate_right"
                    ])
                )
            }
            9 => format!("{left}.{}({right})", self.pick(&["min", "max", "abs_diff"])),
            10 => {
                let methods = [
                    "swap_bytes",
                    "reverse_bits",
                    "count_ones",
                    "leading_zeros",
                    "trailing_zeros",
                    "wrapping_neg",
                ];
                format!("{left}.{}()", self.pick(&methods))
            }
            11 => format!(
                "(if {} {{ {left} }} else {{ {right} }})",
                self.condition(depth)
            ),
            12 => format!(
                "s.{}[usize::from({left} as u8 & 7)]",
                self.pick(&["bytes", "words", "longs"])
            ),
            13 => {
                let order = self.pick(&["be", "le"]);
                format!(
                    "{other}::from_{order}_bytes(*s.bytes[usize::from({left} as u8 & 15)..].first_chunk().unwrap())"
                )
            }
            14 => {
                let of = self.pick(&FLOATS);
                self.float(of, depth)
            }
            _ => self.value(other, depth + 1),
        };
        format!("({inner} as {ty})")
    }
}
