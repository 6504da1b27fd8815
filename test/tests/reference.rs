//! The kernels under `test/kernels` give the values of plain CPU implementations.
//!
//! With nvcc's PTX this checks the simulator; with rcuda's PTX and SPIR-V it then checks the compiler.

use anyhow::{Context, Result, ensure};
use half::f16;
use rcuda_ptx::Launch;
use rcuda_test::corpus::{Corpus, Output};
use rcuda_test::gpu::{self, Gpu};
use rcuda_test::opencl;
use rcuda_test::peer::Peer;

struct Build(Box<dyn Gpu>);

impl Build {
    /// Launches the kernel whose symbol holds `name`.
    fn launch(&mut self, name: &str, grid: [u32; 2], block: [u32; 2], arguments: &[&[u8]]) -> Result<()> {
        let kernel = self.0.kernels().into_iter().find(|symbol| symbol.contains(name)).context("no such kernel")?;
        let [grid, block] = [grid, block].map(|[x, y]| [x, y, 1]);
        let launch = Launch { grid, block, shared_bytes: 128, ..Launch::default() };
        self.0.launch(&kernel, &launch, arguments)?;
        Ok(())
    }

    fn upload<T: bytemuck::Pod>(&mut self, values: &[T]) -> [u8; 8] {
        self.0.upload(bytemuck::cast_slice(values)).expect("there is room").to_le_bytes()
    }

    /// Checks a buffer of numbers, with a tolerance that is relative above 1.
    fn expect<T>(&mut self, buffer: [u8; 8], expected: impl IntoIterator<Item = f64>, tolerance: f64) -> Result<()>
    where
        T: bytemuck::Pod + Into<f64>,
    {
        let expected: Vec<f64> = expected.into_iter().collect();
        let bytes = self.0.read(u64::from_le_bytes(buffer), expected.len() * size_of::<T>())?;
        let actual = bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>);
        for (index, (actual, expected)) in actual.map(T::into).zip(expected).enumerate() {
            let is_close = (actual - expected).abs() <= tolerance * expected.abs().max(1.0);
            ensure!(is_close, "element {index} is {actual}, not {expected}");
        }
        Ok(())
    }
}

fn for_each_build(file: &str, check: impl Fn(&mut Build) -> Result<()>) -> Result<()> {
    let corpus = Corpus::kernels()?;
    let file = corpus.root.join(file);
    let modules = [
        ("nvcc", Peer::Nvcc.ptx(&corpus, &file)?.into_bytes()),
        ("rcuda", corpus.ptx(&file)?.into_bytes()),
        ("rcuda's SPIR-V", corpus.compile(&file, Output::Spirv(opencl::TRIPLE))?),
    ];
    for (compiler, module) in modules {
        check(&mut Build(gpu::load(&module)?)).context(compiler)?;
    }
    Ok(())
}

fn words(count: usize, seed: u32) -> Vec<u32> {
    (0..count as u32)
        .map(|index| (index + seed * 7919).wrapping_pow(3).wrapping_mul(0x9e37_79b9).rotate_left(13))
        .collect()
}

fn floats(count: usize, seed: u32, least: f32, most: f32) -> Vec<f32> {
    words(count, seed).into_iter().map(|word| least + (most - least) * (word as f32 / u32::MAX as f32)).collect()
}

fn int(value: usize) -> [u8; 4] {
    (value as i32).to_le_bytes()
}

#[test]
fn saxpy() -> Result<()> {
    let (x, y) = (floats(300, 1, -1.0, 1.0), floats(300, 2, -1.0, 1.0));
    for_each_build("saxpy.cu", |build| {
        let (from, to) = (build.upload(&x), build.upload(&y));
        build.launch("saxpy", [2, 1], [64, 1], &[&int(300), &1.7f32.to_le_bytes(), &from, &to])?;
        build.expect::<f32>(to, x.iter().zip(&y).map(|(x, y)| x.mul_add(1.7, *y).into()), 1e-6)
    })
}

#[test]
fn histogram() -> Result<()> {
    let (pixels, mut expected) = (words(1000, 1), [0.0; 256]);
    for [r, g, b, _] in pixels.iter().map(|pixel| pixel.to_le_bytes().map(usize::from)) {
        expected[(77 * r + 150 * g + 29 * b) >> 8] += 1.0;
    }
    for_each_build("histogram.cu", |build| {
        let (from, bins) = (build.upload(&pixels), build.upload(&[0u32; 256]));
        build.launch("histogram", [3, 1], [96, 1], &[&from, &int(1000), &bins])?;
        build.expect::<u32>(bins, expected, 0.0)
    })
}

#[test]
fn nbody() -> Result<()> {
    let bodies = floats(4 * 256, 1, 0.0, 8.0);
    let pull = |at: &[f32], body: &[f32], axis: usize| {
        let d = [0, 1, 2].map(|axis| f64::from(body[axis] - at[axis]));
        f64::from(body[3]) * d[axis] / (d.iter().map(|d| d * d).sum::<f64>() + 1e-4).powf(1.5)
    };
    let total = |index: usize| bodies.chunks(4).map(|body| pull(&bodies[index / 3 * 4..], body, index % 3)).sum();
    for_each_build("nbody.cu", |build| {
        let (from, to) = (build.upload(&bodies), build.upload(&[0f32; 3 * 256]));
        build.launch("accelerate", [2, 1], [128, 1], &[&from, &to, &int(256)])?;
        build.expect::<f32>(to, (0..3 * 256).map(total), 1e-4)
    })
}

/// By the series for the error function whose terms are all positive.
fn normal_cdf(x: f64) -> f64 {
    let terms = (1..400).scan(x, |term, n| Some(std::mem::replace(term, *term * x * x / f64::from(2 * n + 1))));
    0.5 + terms.sum::<f64>() * (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt()
}

#[test]
fn black_scholes() -> Result<()> {
    let inputs = [floats(100, 1, 5.0, 30.0), floats(100, 2, 5.0, 30.0), floats(100, 3, 0.5, 10.0)];
    let prices = |index: usize| {
        let [spot, strike, years] = inputs.each_ref().map(|values| f64::from(values[index]));
        let (spread, discounted) = (0.25 * years.sqrt(), strike * (-0.03125 * years).exp());
        let d = (spot / discounted).ln() / spread + spread / 2.0;
        let call = spot * normal_cdf(d) - discounted * normal_cdf(d - spread);
        [call, call - spot + discounted]
    };
    for_each_build("options.cu", |build| {
        let ([spot, strike, years], to) =
            (inputs.each_ref().map(|values| build.upload(values)), build.upload(&[0f32; 200]));
        let [rate, volatility] = [0.03125f32, 0.25].map(f32::to_le_bytes);
        build.launch(
            "black_scholes",
            [2, 1],
            [64, 1],
            &[&to, &spot, &strike, &years, &rate, &volatility, &int(100)],
        )?;
        build.expect::<f32>(to, (0..100).flat_map(prices), 1e-5)
    })
}

#[test]
fn program() -> Result<()> {
    for_each_build("program.cu", |build| {
        let (ramp, squares) = (build.upload(&[0f32; 50]), build.upload(&[0f64; 50]));
        build.launch("fillIf", [2, 1], [32, 1], &[&ramp, &0.5f32.to_le_bytes(), &int(50)])?;
        build.launch("fillId", [2, 1], [32, 1], &[&squares, &2f64.to_le_bytes(), &int(50)])?;
        build.expect::<f32>(ramp, (0..50).map(|i| 0.5 * f64::from(i)), 0.0)?;
        build.expect::<f64>(squares, (0..50).map(|i| f64::from(2 * i * i)), 0.0)
    })
}

#[test]
fn rmsnorm() -> Result<()> {
    let halves = |count, seed| floats(count, seed, -2.0, 2.0).into_iter().map(f16::from_f32).collect::<Vec<_>>();
    let (x, gain) = (halves(3 * 100, 1), halves(100, 2));
    let normalised = |row: &[f16]| {
        let scale = (row.iter().map(|x| x.to_f64().powi(2)).sum::<f64>() / 100.0 + 0.125).sqrt();
        row.iter().zip(&gain).map(|(x, gain)| x.to_f64() / scale * gain.to_f64()).collect::<Vec<_>>()
    };
    for_each_build("rmsnorm_half.cu", |build| {
        let (from, gains, to) = (build.upload(&x), build.upload(&gain), build.upload(&[f16::ZERO; 300]));
        build.launch("rmsnorm", [3, 1], [32, 1], &[&from, &gains, &to, &int(50), &0.125f32.to_le_bytes()])?;
        build.expect::<f16>(to, x.chunks(100).flat_map(normalised), 2e-3)
    })
}

#[test]
fn scan() -> Result<()> {
    let values: Vec<i32> = words(250, 1).into_iter().map(|word| word as i32 >> 12).collect();
    let sum = |from: usize, to: usize| f64::from(values[from..to].iter().sum::<i32>());
    for_each_build("scan.cu", |build| {
        let (from, to, totals) = (build.upload(&values), build.upload(&[0; 250]), build.upload(&[0; 2]));
        build.launch("scan_blocks", [2, 1], [128, 1], &[&from, &to, &totals, &int(250)])?;
        build.expect::<i32>(to, (0..250).map(|index| sum(index / 128 * 128, index + 1)), 0.0)?;
        build.expect::<i32>(totals, [sum(0, 128), sum(128, 250)], 0.0)
    })
}

#[test]
fn sgemm() -> Result<()> {
    let (m, n, k) = (128, 256, 32);
    let (a, b) = (floats(m * k, 1, -1.0, 1.0), floats(k * n, 2, -1.0, 1.0));
    let element = |at: usize| (0..k).fold(0.0, |sum, p| a[at / n * k + p].mul_add(b[p * n + at % n], sum)).into();
    for_each_build("sgemm.cu", |build| {
        [("sgemmILi128", [2, 1]), ("sgemmILi64", [4, 2])].into_iter().try_for_each(|(name, grid)| {
            let (left, right, to) = (build.upload(&a), build.upload(&b), build.upload(&vec![0f32; m * n]));
            build.launch(name, grid, [256, 1], &[&int(n), &int(k), &left, &right, &to])?;
            build.expect::<f32>(to, (0..m * n).map(element), 1e-5)
        })
    })
}

/// The standard's example: the digest of "abc". Its constants are the fractions of roots of the first primes.
#[test]
fn sha256() -> Result<()> {
    let primes = || (2u32..).filter(|n| (2..*n).all(|divisor| n % divisor != 0)).map(f64::from);
    let fraction = |root: f64| (root.fract() * 2f64.powi(32)) as u32;
    let constants: Vec<u32> = primes().take(64).map(|prime| fraction(prime.cbrt())).collect();
    let state: Vec<u32> = primes().take(8).map(|prime| fraction(prime.sqrt())).collect();
    let block = [&b"abc\x80"[..], &[0; 59], &[24]].concat();
    let digest: [u32; 8] =
        [0xba7816bf, 0x8f01cfea, 0x414140de, 0x5dae2223, 0xb00361a3, 0x96177a9c, 0xb410ff61, 0xf20015ad];
    for_each_build("sha256.cu", |build| {
        let (k, blocks, states) =
            (build.upload(&constants), build.upload(&block.repeat(3)), build.upload(&state.repeat(3)));
        build.launch("sha256_block", [1, 1], [32, 1], &[&k, &blocks, &states, &int(3)])?;
        build.expect::<u32>(states, digest.repeat(3).into_iter().map(f64::from), 0.0)
    })
}

#[test]
fn softmax() -> Result<()> {
    let singles = floats(2 * 300, 1, -6.0, 6.0);
    let doubles: Vec<f64> = singles.iter().map(|&x| x.into()).collect();
    let total = |row: usize| doubles[300 * row..][..300].iter().map(|x| x.exp()).sum::<f64>();
    let expected = || (0..600).map(|index| doubles[index].exp() / total(index / 300));
    for_each_build("softmax.cu", |build| {
        for (name, threads) in [("IfLi32", 32), ("IfLi256", 256)] {
            let (from, to) = (build.upload(&singles), build.upload(&[0f32; 600]));
            build.launch(name, [2, 1], [threads, 1], &[&from, &to, &int(300)])?;
            build.expect::<f32>(to, expected(), 3e-8)?;
        }
        let (from, to) = (build.upload(&doubles), build.upload(&[0f64; 600]));
        build.launch("IdLi128", [2, 1], [128, 1], &[&from, &to, &int(300)])?;
        build.expect::<f64>(to, expected(), 1e-16)
    })
}

#[test]
fn laplacian() -> Result<()> {
    let (sides, strides) = ([13, 11, 10], [1, 13, 13 * 11]);
    let u: Vec<f64> = floats(13 * 11 * 10, 1, -1.0, 1.0).into_iter().map(f64::from).collect();
    let weights = [-205.0 / 72.0, 8.0 / 5.0, -1.0 / 5.0, 8.0 / 315.0, -1.0 / 560.0];
    let along = |at: usize, stride: usize| {
        (0..9).map(|i: usize| weights[i.abs_diff(4)] * u[at + i * stride - 4 * stride]).sum::<f64>()
    };
    let is_inside = |at: usize| (0..3).all(|axis| (4..sides[axis] - 4).contains(&(at / strides[axis] % sides[axis])));
    let expected = |at| if is_inside(at) { strides.iter().map(|&stride| 4.0 * along(at, stride)).sum() } else { 0.0 };
    for_each_build("stencil.cu", |build| {
        let (from, to) = (build.upload(&u), build.upload(&vec![0f64; u.len()]));
        let grid = [&sides.map(int).concat()[..], &[0; 4], &0.5f64.to_le_bytes()].concat();
        build.launch("laplacian", [2, 2], [4, 2], &[&from, &to, &grid])?;
        build.expect::<f64>(to, (0..u.len()).map(expected), 1e-13)
    })
}

#[test]
fn transpose() -> Result<()> {
    let (width, height) = (45, 70);
    let matrix = floats(width * height, 1, -1.0, 1.0);
    for_each_build("transpose.cu", |build| {
        let (from, to) = (build.upload(&matrix), build.upload(&vec![0f32; matrix.len()]));
        build.launch("transpose", [2, 3], [32, 8], &[&to, &from, &int(width), &int(height)])?;
        build.expect::<f32>(to, (0..matrix.len()).map(|at| matrix[at % height * width + at / height].into()), 0.0)
    })
}
