//! What the benchmark compiles, and which routes it compares.

use std::path::Path;

use anyhow::Result;
use rcuda_test::corpus::{Corpus, Output};
use rcuda_test::opencl;

use crate::measure::Route::{self, *};

/// One of our routes, and the peers whose fastest it is compared with.
pub type Comparison = (Route, &'static [Route]);

const WITH_COMMANDS: Comparison = (Command, &[Nvcc, Clang]);
const WITH_CLANG: Comparison = (Command, &[Clang]);
const WITH_NVRTC: Comparison = (Interface, &[Nvrtc]);

pub struct Suite {
    pub corpus: Corpus,
    pub output: Output,
    pub comparisons: Vec<Comparison>,
}

/// `breadth` multiplies the sizes of the samples.
pub fn all(breadth: usize) -> Result<Vec<Suite>> {
    let suite = |corpus, output, comparisons: &[Comparison]| Suite { corpus, output, comparisons: comparisons.into() };
    let in_process: [Comparison; 3] = [(Library, &[Nvrtc]), (Interface, &[NvrtcMinimal]), (Interface, &[NvrtcFastest])];
    let mut suites = vec![
        suite(Corpus::kernels()?, Output::Ptx, &[&[WITH_COMMANDS, WITH_NVRTC], &in_process[..]].concat()),
        suite(Corpus::kernels()?, Output::Cubin, &[WITH_COMMANDS]),
        suite(Corpus::dfdx()?.sample(12 * breadth), Output::Ptx, &[WITH_COMMANDS, WITH_NVRTC]),
        suite(Corpus::candle()?.sample(6 * breadth), Output::Ptx, &[WITH_COMMANDS]),
        suite(Corpus::ggml()?.sample(9 * breadth), Output::Ptx, &[WITH_COMMANDS]),
        suite(Corpus::hashcat(false)?.sample(6 * breadth), Output::Ptx, &[WITH_NVRTC]),
    ];
    for corpus in [Corpus::darktable()?.sample(36 * breadth), Corpus::hashcat(true)?.sample(6 * breadth)] {
        let outputs = [Output::Ptx, Output::Amdgcn("gfx1100"), Output::Spirv(opencl::TRIPLE)];
        suites.extend(outputs.map(|output| suite(corpus.clone(), output, &[WITH_CLANG])));
    }
    Ok(suites)
}

impl Suite {
    pub fn title(&self) -> String {
        let output = self.output.name();
        format!("{}{} to {output}", self.corpus.name, if self.corpus.is_opencl() { " (OpenCL)" } else { "" })
    }

    /// Each route that a comparison needs, once.
    pub fn routes(&self) -> Vec<Route> {
        let mut routes =
            Vec::from_iter(self.comparisons.iter().flat_map(|(ours, peers)| [ours].into_iter().chain(*peers)).copied());
        routes.sort();
        routes.dedup();
        routes
    }

    /// Whether a file is among the third that nothing is tuned on.
    pub fn is_held_out(&self, file: &Path) -> bool {
        match self.corpus.name {
            "kernels" => file.parent().is_some_and(|folder| folder.ends_with("held_out")),
            _ => self.corpus.label(file).bytes().map(u32::from).sum::<u32>() % 3 == 0,
        }
    }
}
