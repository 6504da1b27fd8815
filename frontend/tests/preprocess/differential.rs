//! Random macros and conditions give what GCC and Clang give, wherever those two agree.

use std::fmt::Write as _;
use std::process::Command;

use fastrand::Rng;

use crate::{printed, run, seeds};

const PROGRAMS: usize = 400;
const MACROS: usize = 5;
/// Every program has this many lines, so a line number tells whose an error is.
const LINES: usize = 2 * MACROS + 6;

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Balanced tokens, which use the `parameters` of the macro that holds them.
fn tokens(rng: &mut Rng, parameters: &[&str], depth: u32) -> String {
    let word = |rng: &mut Rng| match rng.u8(..6) {
        0..3 if !parameters.is_empty() => pick(rng, parameters).to_owned(),
        0..4 => format!("M{}", rng.usize(..MACROS)),
        _ => pick(rng, &["x", "M", "1", "2", "e"]).to_owned(),
    };
    let mut text = String::new();
    for _ in 0..rng.u8(..4) {
        text += &match rng.u8(..14) {
            0..4 if depth > 0 => {
                let arguments: Vec<_> = (0..rng.u8(1..3)).map(|_| tokens(rng, parameters, depth - 1)).collect();
                format!("{}({})", if rng.u8(..4) == 0 { String::new() } else { word(rng) }, arguments.join(","))
            }
            4 | 5 if !parameters.is_empty() => format!("{} ## {}", word(rng), word(rng)),
            6 if !parameters.is_empty() => format!("#{}", pick(rng, parameters)),
            7 if parameters.contains(&"__VA_ARGS__") && depth == 2 => match rng.u8(..4) {
                0 => ", ## __VA_ARGS__".to_owned(),
                _ => {
                    let form = pick(rng, &["@", "@", "#@", "x ## @", "@ ## x", "x ## @ ## x"]);
                    form.replace('@', &format!("__VA_OPT__({})", tokens(rng, parameters, 1)))
                }
            },
            8 => pick(rng, &["+", "-", "<", ".", "\"s\\n\"", "'\"'"]).to_owned(),
            _ => word(rng),
        };
        text += if text.ends_with([')', '+', '-']) && rng.bool() { "" } else { " " };
    }
    text
}

fn expression(rng: &mut Rng, depth: u32) -> String {
    const VALUES: &[&str] = &["0", "1", "2", "7", "3u", "0x8000000000000000", "'a'", "x", "defined M0", "true"];
    const BINARY: &[&str] = &["+", "-", "*", "/", "%", "&", "|", "^", "<", ">=", "==", "!=", "&&", "||"];
    let operand = |rng: &mut Rng| expression(rng, depth - 1);
    match rng.u8(..8) {
        _ if depth == 0 => pick(rng, VALUES).to_owned(),
        0 => format!("{} {}", pick(rng, &["-", "~", "!", "+"]), operand(rng)),
        1 => format!("({})", operand(rng)),
        2 => format!("{} ? {} : {}", operand(rng), operand(rng), operand(rng)),
        3 => format!("({} {} {})", operand(rng), pick(rng, &["<<", ">>"]), rng.u8(..64)),
        _ => format!("{} {} {}", operand(rng), pick(rng, BINARY), operand(rng)),
    }
}

fn program(rng: &mut Rng) -> String {
    const SHAPES: [(&str, &[&str]); 5] = [
        ("", &[]),
        ("(a)", &["a"]),
        ("(a, b)", &["a", "b"]),
        ("(...)", &["__VA_ARGS__"]),
        ("(a, ...)", &["a", "__VA_ARGS__"]),
    ];
    let mut text = String::new();
    for index in 0..MACROS {
        let (head, parameters) = SHAPES[rng.usize(..SHAPES.len() + 2).min(SHAPES.len() - 1)];
        _ = writeln!(text, "#undef M{index}\n#define M{index}{head} {}", tokens(rng, parameters, 2));
    }
    let (condition, uses) = (expression(rng, 3), tokens(rng, &[], 3) + " " + &tokens(rng, &[], 3));
    text + &format!("#if {condition}\nyes\n#endif\n{uses}\n\n;\n")
}

/// Each program's tokens, or `None` if it has an error.
fn results<'a>(spellings: &[&'a str], error_lines: impl Iterator<Item = usize>) -> Vec<Option<Vec<&'a str>>> {
    let mut results: Vec<_> = spellings.split(|&token| token == ";").map(|tokens| Some(tokens.to_vec())).collect();
    error_lines.for_each(|line| results[(line - 1) / LINES] = None);
    results
}

/// A peer's output, and the lines of its errors.
fn peer(command: &mut Command, source: &str) -> (Vec<u8>, Vec<usize>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, source).unwrap();
    let output = command.args(["-E", "-P", "-w", "-std=gnu++20", "-xc++"]).arg(file.path()).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    let errors = messages.lines().filter(|line| line.contains(": error: "));
    (output.stdout, errors.filter_map(|line| line.split(':').nth(1)?.parse().ok()).collect())
}

#[test]
fn random_programs_match_gcc_and_clang() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let programs: Vec<_> = (0..PROGRAMS).map(|_| program(&mut rng)).collect();
        let source = programs.concat();
        let ours = run(&source);
        assert_eq!(run(printed(&source)).spellings(), ours.spellings(), "-E changes the tokens of seed {seed}");

        let peers =
            [peer(&mut Command::new("g++"), &source), peer(Command::new("clang-22").arg("-ferror-limit=0"), &source)];
        let lexed = peers.each_ref().map(|peer| run(&peer.0));
        let [gcc, clang] = [0, 1].map(|index| results(&lexed[index].spellings(), peers[index].1.iter().copied()));
        let lines = ours.reports.iter().filter_map(|report| Some(report.place.as_ref()?.line as usize));
        let found = results(&ours.spellings(), lines);
        let agreed: Vec<_> = (0..PROGRAMS).filter(|&index| gcc[index] == clang[index]).collect();
        assert!(agreed.iter().filter(|&&index| gcc[index].is_some()).count() > PROGRAMS / 3);
        for index in agreed {
            assert_eq!(found[index], gcc[index], "seed {seed}:\n{}", programs[index]);
        }
    }
}
