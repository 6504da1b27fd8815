//! Reaches every built-in function of OpenCL C on every target, and runs a sample of piglit.

use std::fmt::Write;

use anyhow::{Result, bail};
use rcuda_builtins::opencl::{self, Form, ImageUse, Reach, Row, Scalar, Slot};
use rcuda_test::piglit::{self, Outcome, Route, Suite};
use rcuda_test::{corpus, tools};

/// Each image type, its dimensions, and the lanes of its coordinates.
const IMAGES: [(&str, u32, u32); 8] = [
    ("image1d_t", 1, 1),
    ("image1d_array_t", 1, 2),
    ("image1d_buffer_t", 1, 1),
    ("image2d_t", 2, 2),
    ("image2d_array_t", 2, 4),
    ("image3d_t", 3, 4),
    ("image2d_depth_t", 2, 2),
    ("image2d_array_depth_t", 2, 4),
];

fn type_name(scalar: Scalar, lanes: u32) -> String {
    if lanes == 1 { scalar.name().into() } else { format!("{}{lanes}", scalar.name()) }
}

/// A kernel's statements, whose operands come from memory and whose results go there.
#[derive(Default)]
struct Calls {
    text: String,
    slots: usize,
}

impl Calls {
    fn address(&mut self, ty: &str) -> String {
        self.slots += 1;
        format!("({ty} global *)(memory + {})", 128 * self.slots)
    }

    fn value(&mut self, scalar: Scalar, lanes: u32) -> String {
        format!("*{}", self.address(&type_name(scalar, lanes)))
    }

    fn argument(&mut self, slot: Slot, element: Scalar, lanes: u32, image: usize) -> String {
        let unsigned = Scalar::ALL[2 * element.size().ilog2() as usize + 1];
        let (image_name, _, address_lanes) = IMAGES[image];
        match slot {
            Slot::General | Slot::Source => self.value(element, lanes),
            Slot::Unsigned | Slot::Mask => self.value(unsigned, lanes),
            Slot::Fixed(_) => "1".into(),
            Slot::Each(scalar) => self.value(scalar, lanes),
            Slot::Pointer(_, Slot::Event) => "&event".into(),
            Slot::Pointer(Reach::Local, _) => format!("(local {} *)shared", type_name(element, lanes)),
            Slot::Pointer(_, &Slot::Each(scalar)) => self.address(&type_name(scalar, lanes)),
            Slot::Pointer(_, Slot::Fixed(scalar)) => self.address(scalar.name()),
            Slot::Pointer(_, Slot::Element) => self.address(element.name()),
            Slot::Pointer(..) => self.address(&type_name(element, lanes)),
            Slot::Address => format!("*{}", self.address("int *")),
            Slot::Event => "event".into(),
            Slot::Sampler => "sampler".into(),
            Slot::Image(ImageUse::Write) => format!("out_{image_name}"),
            Slot::Image(_) => format!("in_{image_name}"),
            Slot::Position => self.value(Scalar::Int, address_lanes),
            Slot::Coordinates => self.value(Scalar::Float, address_lanes),
            Slot::Texel(scalar) => self.value(scalar, if image_name.contains("depth") { 1 } else { 4 }),
            _ => unreachable!("{slot:?} is no parameter"),
        }
    }

    fn call(&mut self, call: &str, has_result: bool) -> std::fmt::Result {
        let target =
            if has_result { format!("*{} = ", self.address(&format!("__typeof__({call})"))) } else { "".into() };
        writeln!(self.text, "{target}{call};")
    }

    fn row(&mut self, row: &Row, pattern: &str, element: Scalar, lanes: u32, image: usize) -> std::fmt::Result {
        let width = if lanes == 1 { String::new() } else { lanes.to_string() };
        let mut name = pattern.replace('#', &width).replace('@', "_rtp");
        let mut args: Vec<_> = row.params.iter().map(|&slot| self.argument(slot, element, lanes, image)).collect();
        if let (Form::Ordered(orders), Scalar::Int) = (row.form, element) {
            name += "_explicit";
            args.extend(vec!["memory_order_relaxed".into(); orders]);
        }
        self.call(&format!("{name}({})", args.join(", ")), row.result != Slot::Void)
    }
}

/// The images that a row takes, by their indices. A row with none gets the first.
fn images_of(row: &Row, has_buffers: bool) -> Vec<usize> {
    let Some(&Slot::Image(purpose)) = row.params.first() else { return vec![0] };
    let is_float =
        [row.result].iter().chain(row.params).all(|slot| !matches!(slot, Slot::Texel(it) if *it != Scalar::Float));
    let suits = |&index: &usize| match (purpose, IMAGES[index]) {
        (ImageUse::Measure(least), (_, dimensions, _)) => dimensions >= least,
        (ImageUse::Count, (name, ..)) => name.contains("array"),
        (_, ("image1d_buffer_t", ..)) => purpose != ImageUse::Sample && has_buffers,
        (_, (name, ..)) => is_float || !name.contains("depth"),
    };
    (0..IMAGES.len()).filter(suits).collect()
}

/// A kernel for each row, which calls each name with each element. The widths take turns.
fn call_everything(has_buffers: bool) -> Result<String> {
    let images =
        IMAGES.map(|(name, ..)| format!("read_only {name} in_{name}, write_only {name} out_{name}")).join(", ");
    let mut source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n".to_owned();
    let mut kernel = |calls: Calls| {
        let head = format!(
            "kernel void k{}(global char *memory, local char *shared, sampler_t sampler, {images})",
            source.len()
        );
        source += &format!("{head} {{\nevent_t event = 0;\n{}}}\n", calls.text);
    };
    for row in opencl::all() {
        let (mut calls, mut widths) =
            (Calls::default(), row.widths.iter().copied().filter(|&lanes| lanes <= 4).cycle());
        for pattern in row.names.split_whitespace() {
            for (&element, lanes) in row.elements.iter().zip(&mut widths) {
                images_of(row, has_buffers)
                    .into_iter()
                    .try_for_each(|image| calls.row(row, pattern, element, lanes, image))?;
            }
        }
        kernel(calls);
    }
    let mut modes = ["_rte", "_rtz", "_rtp", "_rtn", ""].into_iter().cycle();
    for to in Scalar::ALL {
        let mut calls = Calls::default();
        for (from, mode) in Scalar::ALL.into_iter().zip(&mut modes) {
            let value = calls.value(from, 2);
            calls.call(
                &format!("convert_{}2{}{mode}({value})", to.name(), if to.is_float() { "" } else { "_sat" }),
                true,
            )?;
        }
        kernel(calls);
    }
    Ok(source)
}

fn compile_everything(target: &str) -> Result<Vec<u8>> {
    let options = corpus::options(&[target, "-std=CL3.0", "-O0", "-Werror"].map(String::from))?;
    Ok(rcuda::compile("calls.cl", call_everything(!target.contains("gfx"))?, &options).into_result()?)
}

#[test]
fn every_function_assembles_for_nvidia() -> Result<()> {
    let targets = ["--target=nvptx64-nvidia-nvcl", "--target=nvptx64-nvidia-cuda"];
    targets.into_iter().try_for_each(|target| tools::assemble(&String::from_utf8(compile_everything(target)?)?, false))
}

#[test]
fn every_function_compiles_for_amd() -> Result<()> {
    assert!(compile_everything("-arch=gfx1100")?.starts_with(b"\x7fELF"));
    Ok(())
}

#[test]
fn every_function_gives_valid_spirv() -> Result<()> {
    ["--target=spirv64", "--target=spirv64-amd-amdhsa"]
        .into_iter()
        .try_for_each(|target| rcuda_test::opencl::validate(&compile_everything(target)?))
}

fn run_sample(route: Route, every: usize) -> Result<()> {
    for path in piglit::files()?.into_iter().step_by(every) {
        let suite = Suite::read(&path)?;
        for (test, outcome) in suite.tests.iter().zip(piglit::run(&suite, route, 3)) {
            if let Outcome::Failed(reason) = outcome {
                bail!("{} [{}]: {reason}", path.display(), test.name);
            }
        }
    }
    Ok(())
}

#[test]
fn a_sample_of_piglit_passes_in_the_simulator() -> Result<()> {
    run_sample(Route::Ptx, 13)
}

#[test]
fn a_sample_of_piglit_passes_on_the_opencl_runtime() -> Result<()> {
    run_sample(Route::Spirv, 29)
}
