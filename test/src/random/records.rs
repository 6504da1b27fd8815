//! Programs whose checksum covers the layout of random structs, unions and classes.

use fastrand::Rng;

use super::program::{HEADER, Language};

const RECORDS: usize = 10;
const INTEGERS: [(&str, u32); 6] =
    [("char", 8), ("unsigned char", 8), ("short", 16), ("unsigned", 32), ("int", 32), ("long", 64)];
const OTHER_TYPES: [&str; 5] = ["float", "double", "long double", "void *", "__int128"];

/// Mixes in where a member's bits are, by finding those of zeroed bytes that change its value.
const PROBES: &str = r"
static union { unsigned char bytes[1]; __attribute__((aligned(64))) char room[1 << 20]; } space;
#ifdef __cplusplus
template <class Base, int> struct Via : Base {};
#endif
#define AT(R) ((R *)&space)
#define OFFSET(pointer) mix((char *)(pointer) - (char *)&space);
#define EXTENT(R) mix(sizeof(R)); mix(__alignof__(R));
#define BITS(R, field) \
  AT(R)->field = -1; \
  for (unsigned char *at = (unsigned char *)&space, *end = at + sizeof(R); at < end; at++) \
    if (*at) { OFFSET(at) mix(*at); *at = 0; }
";

/// A whole program, starting with [`HEADER`].
pub fn generate(seed: u64, language: Language) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), language, records: Vec::new(), probes: String::new() };
    let definitions: String = (0..RECORDS).map(|_| writer.record()).collect();
    format!("{HEADER}{PROBES}{definitions}int main(void) {{\n{}return 0;\n}}\n", writer.probes)
}

struct Writer {
    rng: Rng,
    language: Language,
    /// The types so far, as they are written.
    records: Vec<String>,
    probes: String,
}

impl Writer {
    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn record(&mut self) -> String {
        let (index, is_union) = (self.records.len(), self.one_in(6));
        let name = format!("{} R{index}", if is_union { "union" } else { "struct" });
        let is_class = self.language == Language::Cxx && !is_union;
        let bases = if is_class { self.bases(&name) } else { String::new() };
        let count = if is_class && self.one_in(3) { 0 } else { self.rng.usize(1..6) };
        let mut members: String = (0..count).map(|field| self.field(&name, &format!("f{index}_{field}"))).collect();
        if is_class && self.one_in(4) {
            members += &format!("  R{index}() {{}}\n");
        }
        if is_class && self.one_in(8) {
            members += &format!("  virtual void v{index}() {{}}\n");
        }
        let attributes = self.attributes();
        let pack = if self.one_in(6) { (1 << self.rng.u32(..5)).to_string() } else { String::new() };
        self.probes += &format!("EXTENT({name})\n");
        self.records.push(name.clone());
        format!("#pragma pack({pack})\n{name}{bases} {{\n{members}}}{attributes};\n#pragma pack()\n")
    }

    /// Each base is a new class, which may share its own bases with others but is never ambiguous itself.
    fn bases(&mut self, derived: &str) -> String {
        let mut chosen: Vec<_> = self.records.iter().filter_map(|record| record.strip_prefix("struct ")).collect();
        self.rng.shuffle(&mut chosen);
        chosen.truncate(self.rng.usize(..4));
        let mut list = Vec::new();
        for base in chosen {
            let tag = format!("Via<{base}, {}>", self.records.len());
            self.probes += &format!("OFFSET(({tag} *)AT({derived}))\n");
            list.push(tag);
        }
        if list.is_empty() { String::new() } else { format!(" : {}", list.join(", ")) }
    }

    fn field(&mut self, record: &str, name: &str) -> String {
        let (integer, bits) = INTEGERS[self.rng.usize(..INTEGERS.len())];
        let attributes = self.attributes();
        match self.rng.u32(..12) {
            0 => return format!("  {integer} : {};\n", self.rng.u32(..=bits) * self.rng.u32(..2)),
            1..=4 => {
                self.probes += &format!("BITS({record}, {name})\n");
                return format!("  {integer} {name} : {}{attributes};\n", self.rng.u32(1..=bits));
            }
            _ => self.probes += &format!("OFFSET(&AT({record})->{name})\n"),
        }
        let ty = match self.rng.u32(..4) {
            0 if !self.records.is_empty() => &self.records[self.rng.usize(..self.records.len())],
            1 => OTHER_TYPES[self.rng.usize(..OTHER_TYPES.len())],
            _ => integer,
        };
        let length = if self.rng.u32(..5) == 0 { format!("[{}]", self.rng.u32(..4)) } else { String::new() };
        format!("  {ty} {name}{length}{attributes};\n")
    }

    fn attributes(&mut self) -> String {
        let packed = if self.one_in(8) { " __attribute__((packed))" } else { "" };
        let align = self.one_in(8).then(|| format!(" __attribute__((aligned({})))", 2 << self.rng.u32(..5)));
        packed.to_owned() + &align.unwrap_or_default()
    }
}
