//! Reads piglit's program tests: a `[config]` section and `[test]` sections of `key: value` lines.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use regex_lite::Regex;

use super::values::{Element, Values};
use crate::opencl::{Argument as Plain, Range};

/// One file of tests, which share a program.
pub struct Suite {
    pub name: String,
    pub source: PathBuf,
    pub flags: Vec<String>,
    pub needs_images: bool,
    /// Whether only one vendor's devices can run it.
    pub is_for_one_device: bool,
    pub tests: Vec<Test>,
}

pub struct Test {
    pub name: String,
    pub kernel: String,
    pub range: Range,
    pub arguments: Vec<Argument>,
    pub expectations: Vec<Expectation>,
}

pub enum Argument {
    Buffer(Vec<u8>),
    Other(Plain),
}

/// What an argument must hold after the launch.
pub struct Expectation {
    pub argument: usize,
    pub values: Values,
    pub tolerance: f64,
    pub is_in_ulp: bool,
}

#[derive(Clone, Default)]
struct Section<'a> {
    keys: HashMap<&'a str, &'a str>,
    /// Each `arg_in` and `arg_out`, and whether it is the latter.
    arguments: Vec<(bool, &'a str)>,
}

impl Suite {
    pub fn read(path: &Path) -> Result<Suite> {
        let text = String::from_utf8_lossy_owned(fs::read(path)?);
        let text = match path.extension().is_some_and(|suffix| suffix == "cl") {
            true => text.split_once("/*!").and_then(|(_, rest)| rest.split_once("!*/")).unwrap_or_default().0,
            false => &text,
        };
        let uncommented = Regex::new("#.*")?.replace_all(text, "");
        let text = Regex::new(r"\\[ \t]*\n")?.replace_all(&uncommented, " ");
        let mut sections = vec![Section::default()];
        for line in text.lines().map(str::trim) {
            let last = sections.len() - 1;
            match line.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
                None if line == "[test]" => sections.push(sections[0].clone()),
                None => {}
                Some((key @ ("arg_in" | "arg_out"), value)) => sections[last].arguments.push((key == "arg_out", value)),
                Some((key, value)) => _ = sections[last].keys.insert(key, value),
            }
        }
        let config = |key| sections[0].keys.get(key).copied();
        let version = if config("clc_version_min").is_some_and(|least| least >= "20") { "2.0" } else { "1.2" };
        let options = config("build_options").and_then(shlex::split).unwrap_or_default();
        Ok(Suite {
            name: config("name").unwrap_or_default().into(),
            source: config("program_source_file").map_or(path.into(), |name| path.with_file_name(name)),
            flags: [format!("-cl-std=CL{version}")].into_iter().chain(options).collect(),
            needs_images: config("need_image_support").is_some(),
            is_for_one_device: config("device_regex").is_some(),
            tests: sections[1..].iter().map(Section::test).collect::<Result<_>>()?,
        })
    }
}

impl Section<'_> {
    fn test(&self) -> Result<Test> {
        let dimensions = self.keys.get("dimensions").map_or(Ok(1), |count| count.parse())?;
        let sizes =
            |key| self.keys.get(key).map(|list| list.split_whitespace().take(dimensions).map(str::parse).collect());
        let mut test = Test {
            name: self.keys.get("name").copied().unwrap_or_default().into(),
            kernel: (*self.keys.get("kernel_name").context("a test names no kernel")?).into(),
            range: Range {
                global_size: sizes("global_size").transpose()?.unwrap_or(vec![1]),
                local_size: sizes("local_size").transpose()?,
                global_offset: sizes("global_offset").transpose()?,
            },
            arguments: Vec::new(),
            expectations: Vec::new(),
        };
        let mut arguments = Vec::new();
        for &(is_output, text) in &self.arguments {
            let (index, argument, expectation) =
                read_argument(text, is_output).with_context(|| format!("in '{text}'"))?;
            arguments.push((index, is_output, argument));
            test.expectations.extend(expectation);
        }
        // What is both an input and an output starts as the input.
        arguments.sort_by_key(|&(index, is_output, _)| (index, is_output));
        arguments.dedup_by_key(|argument| argument.0);
        test.arguments = arguments.into_iter().map(|(.., argument)| argument).collect();
        Ok(test)
    }
}

fn read_argument(text: &str, is_output: bool) -> Result<(usize, Argument, Option<Expectation>)> {
    let words: Vec<_> = text.split_whitespace().filter(|&word| word != "repeat").collect();
    let is_option = |word: &&str| *word == "tolerance" || word.contains('_');
    let (words, options) = words.split_at(words.iter().position(is_option).unwrap_or(words.len()));
    let option = |name| options.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
    let named = |name| option(name).with_context(|| format!("there is no {name}"));
    let [index, kind, rest @ ..] = words else { bail!("expected an index and a type") };
    let index = index.parse()?;
    let (ty, numbers, width, height) = match (*kind, rest) {
        ("sampler", _) => {
            let (addressing, filter) = (named("addressing_mode")?.into(), named("filter_mode")?.into());
            let sampler = Plain::Sampler { is_normalised: named("normalized_coords")? == "1", addressing, filter };
            return Ok((index, Argument::Other(sampler), None));
        }
        ("image", [ty, numbers @ ..]) => {
            (*ty, numbers, named("image_width")?.parse()?, named("image_height")?.parse()?)
        }
        ("buffer", [ty, numbers @ ..]) => {
            let (ty, length) = ty.trim_end_matches(']').split_once('[').context("a buffer has no length")?;
            (ty, numbers, length.parse()?, 1)
        }
        _ => return Ok((index, Argument::Other(Plain::Value(Values::read(kind.parse()?, rest, 1)?.bytes)), None)),
    };
    let element: Element = ty.parse()?;
    if numbers == ["NULL"] {
        return Ok((index, Argument::Other(Plain::Local(element.size() * width)), None));
    }
    let values = Values::read(element, numbers, width * height)?;
    // An output starts unlike what is expected, so that a lost store shows.
    let bytes = values.bytes.iter().map(|byte| if is_output { byte ^ 0xd5 } else { *byte }).collect();
    let argument = if *kind == "image" {
        Argument::Other(Plain::Image {
            channels: named("image_channel_data_type")?.into(),
            texels: bytes,
            width,
            height,
        })
    } else {
        Argument::Buffer(bytes)
    };
    let tolerance = option("tolerance").map_or(Ok(0.0), str::parse)?;
    let expectation = Expectation { argument: index, values, tolerance, is_in_ulp: options.contains(&"ulp") };
    Ok((index, argument, is_output.then_some(expectation)))
}
