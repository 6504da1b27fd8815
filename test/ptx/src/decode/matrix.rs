//! Warp-wide matrix instructions: `mma`, `wmma`, `ldmatrix`, `stmatrix` and `movmatrix`.
//!
//! `mma` spreads a matrix over the lanes as the ISA says. `wmma`'s fragments are opaque, so here they are simply the
//! matrix in row-major order, dealt to the lanes in turn. Sums are exact until they are rounded to the result's type.

use super::Type;
use super::function::Builder;
use super::memory::Run;
use super::modifiers::Modifiers;
use super::operands::Address;
use crate::code::{Exchange, Lanes, Register, Space, Special, each_lane, low_bits};
use crate::syntax::Operand;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Left,
    Right,
    Accumulator,
    Opaque,
}

/// One lane's share of a matrix.
#[derive(Clone, Copy)]
struct Fragment {
    layout: Layout,
    rows: usize,
    columns: usize,
    ty: Type,
    registers: usize,
}

impl Fragment {
    fn per_register(&self) -> usize {
        (32 / self.ty.bits as usize).max(1)
    }

    fn elements(&self) -> usize {
        self.registers * self.per_register()
    }

    /// The row and column of a lane's element.
    fn position(&self, lane: usize, element: usize) -> (usize, usize) {
        let packed = self.per_register();
        let (group, register) = (lane / 4, element / packed);
        let along = |block: usize| (4 * block + lane % 4) * packed + element % packed;
        match self.layout {
            Layout::Left => (group + 8 * (register % 2), along(register / 2)),
            Layout::Right => (along(register), group),
            Layout::Accumulator => (group + 8 * (element / 2), lane % 4 * 2 + element % 2),
            Layout::Opaque => {
                let index = (lane * self.elements() + element) % (self.rows * self.columns);
                (index / self.columns, index % self.columns)
            }
        }
    }

    /// Where each element of the matrix is, row by row: a lane, one of its registers, and a shift.
    fn holders(&self) -> Option<Vec<(usize, usize, u32)>> {
        let (mut holders, packed) = (vec![None; self.rows * self.columns], self.per_register());
        for (lane, element) in (0..32).flat_map(|lane| (0..self.elements()).map(move |element| (lane, element))) {
            let (row, column) = self.position(lane, element);
            let shift = (element % packed) as u32 * self.ty.bits;
            *holders.get_mut(row * self.columns + column)? = Some((lane, element / packed, shift));
        }
        holders.into_iter().collect()
    }

    /// A reader of the whole matrix, whose registers are the operands from `first` on.
    fn reader(self, first: usize) -> Option<impl Fn(&Lanes) -> Vec<f64>> {
        let (holders, ty) = (self.holders()?, self.ty);
        Some(move |lanes: &Lanes| {
            let bits = holders.iter().map(|&(lane, register, shift)| lanes.get(lane, first + register) >> shift);
            bits.map(|bits| ty.format().map_or_else(|| ty.value(bits) as i64 as f64, |format| format.decode(bits)))
                .collect()
        })
    }
}

/// `[m, n, k]` from a modifier such as `m16n8k16`.
fn shape(word: &str) -> Option<[usize; 3]> {
    let (m, rest) = word.strip_prefix('m')?.split_once('n')?;
    let (n, k) = rest.split_once('k')?;
    let side = |text: &str| text.parse().ok().filter(|side| (1..=64).contains(side));
    Some([side(m)?, side(n)?, side(k)?])
}

fn multiply([d, a, b, c]: [Fragment; 4], saturates: bool) -> Option<Exchange> {
    let (left, right, addend) = (a.reader(0)?, b.reader(a.registers)?, c.reader(a.registers + b.registers)?);
    (32 * d.elements() == d.rows * d.columns).then_some(())?;
    let (holders, has_exact_products) = (d.holders()?, a.ty.bits < 64);
    Some(Box::new(move |lanes, results| {
        let (left, right, mut sums) = (left(lanes), right(lanes), addend(lanes));
        for (sums, factors) in sums.chunks_mut(d.columns).zip(left.chunks(a.columns)) {
            for (&x, row) in factors.iter().zip(right.chunks(d.columns)) {
                let terms = sums.iter_mut().zip(row);
                if has_exact_products {
                    terms.for_each(|(sum, y)| *sum += x * y);
                } else {
                    terms.for_each(|(sum, &y)| *sum = x.mul_add(y, *sum));
                }
            }
        }
        for (&(lane, register, shift), sum) in holders.iter().zip(sums) {
            let bits = match d.ty.format() {
                Some(format) => format.encode(sum),
                None if saturates => d.ty.saturate(sum as i128),
                None => sum as i64 as u64,
            };
            results[lane * d.registers + register] |= (bits & low_bits(d.ty.bits)) << shift;
        }
    }))
}

/// An 8 by 8 matrix of 16-bit elements: the word that holds columns `2 * pair` and the next of `row`, perhaps of the
/// transpose. `word` reads the matrix likewise.
fn pair_at(row: usize, pair: usize, transposed: bool, word: impl Fn(usize, usize) -> u64) -> u64 {
    let element = |column: usize| word(column, row / 2) >> (row % 2 * 16) & 0xffff;
    if transposed { element(2 * pair) | element(2 * pair + 1) << 16 } else { word(row, pair) }
}

impl<'a> Builder<'_, 'a> {
    pub fn matrix(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        (m.take("sync") && m.take("aligned")).then_some(())?;
        let name = m.name;
        match name {
            "mma" => self.product_of_matrices(m, operands, false),
            "wmma" if m.take("mma") => self.product_of_matrices(m, operands, true),
            "wmma" => self.transfer_fragment(m, operands),
            _ => self.move_matrices(m, operands),
        }
    }

    fn whole_warp(&mut self, targets: Vec<Register>, sources: Vec<Register>, exchange: Exchange) {
        let mask = self.literal(low_bits(32));
        self.collective(mask, targets, sources, exchange);
    }

    fn sync_warp(&mut self) {
        self.whole_warp(Vec::new(), Vec::new(), Box::new(|_, _| {}));
    }

    fn product_of_matrices(&mut self, m: &mut Modifiers, operands: &[Operand<'a>], is_opaque: bool) -> Option<()> {
        let ([rows, columns, depth], orders) =
            (m.find(shape)?, [m.any_of(&["row", "col"])?, m.any_of(&["row", "col"])?]);
        m.take("rn");
        let types = match [m.scalar_type()?, m.scalar_type()?] {
            [d, a] if let Some(b) = m.scalar_type() => [d, a, b, m.scalar_type()?],
            [d, c] => [d, Type::named("f16")?, Type::named("f16")?, c],
        };
        (is_opaque || (orders == ["row", "col"] && columns == 8)).then_some(())?;
        let registers = operands.iter().zip(types).map(|(operand, ty)| self.elements(operand, ty));
        let [d, a, b, c] = &registers.collect::<Option<Vec<_>>>()?[..] else { return None };
        let fragment = |layout, rows, columns, ty, registers: &[Register]| Fragment {
            layout: if is_opaque { Layout::Opaque } else { layout },
            rows,
            columns,
            ty,
            registers: registers.len(),
        };
        let fragments = [
            fragment(Layout::Accumulator, rows, columns, types[0], d),
            fragment(Layout::Left, rows, depth, types[1], a),
            fragment(Layout::Right, depth, columns, types[2], b),
            fragment(Layout::Accumulator, rows, columns, types[3], c),
        ];
        self.whole_warp(d.clone(), [&a[..], b, c].concat(), multiply(fragments, m.take("satfinite"))?);
        Some(())
    }

    /// `wmma.load` and `wmma.store`: each lane moves its own elements.
    fn transfer_fragment(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let (is_load, by_rows) = (m.any_of(&["load", "store"])? == "load", m.any_of(&["row", "col"])? == "row");
        let (rows, columns) = match (m.any_of(&["a", "b", "c", "d"])?, m.find(shape)?) {
            ("a", [m, _, k]) => (m, k),
            ("b", [_, n, k]) => (k, n),
            (_, [m, n, _]) => (m, n),
        };
        let (space, ty) = (m.space(Space::Generic), m.scalar_type().filter(|ty| ty.bits >= 8)?);
        let [first, second, stride @ ..] = operands else { return None };
        let (registers, address) = if is_load { (first, second) } else { (second, first) };
        let (registers, address) = (self.elements(registers, ty)?, self.address(address)?);
        let dense = Operand::Integer(if by_rows { columns } else { rows } as i64);
        let (stride, lane) = (self.source(stride.first().unwrap_or(&dense), ty)?, self.read_special(Special::Lane));
        let fragment = Fragment { layout: Layout::Opaque, rows, columns, ty, registers: registers.len() };
        let runs = (0..fragment.elements()).map(|element| {
            let base = self.derive([address.base, stride, lane], move |base, stride, lane| {
                let (row, column) = fragment.position(lane as usize, element);
                let (major, minor) = if by_rows { (row, column) } else { (column, row) };
                base.wrapping_add(((major * stride as u32 as usize + minor) * ty.bytes()) as u64)
            });
            Run::new(Address { base, ..address }, space, ty, 1)
        });
        let runs: Vec<Run> = runs.collect();
        self.sync_warp();
        for (&register, runs) in registers.iter().zip(runs.chunks(fragment.per_register())) {
            self.transfer_parts(register, runs, is_load)?;
        }
        self.sync_warp();
        Some(())
    }

    /// Loads or stores a register whose parts lie apart in memory.
    fn transfer_parts(&mut self, register: Register, runs: &[Run], is_load: bool) -> Option<()> {
        let bits = runs.first()?.element.bits;
        let parts: Vec<Register> = runs.iter().map(|_| self.temporary()).collect();
        for ((&run, &part), index) in runs.iter().zip(&parts).zip(0..) {
            if is_load {
                self.load(run, &[part])?;
            } else {
                self.compute(part, [register], move |whole, _, _| whole >> (index * bits));
                self.store(run, &[part])?;
            }
        }
        if is_load {
            self.pack(register, &parts, bits);
        }
        Some(())
    }

    /// In registers, lane `4 * row + pair` has a word of each matrix. In memory, lane `8 * matrix + row` names a row.
    fn move_matrices(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        (m.take("m8n8") && m.take("b16")).then_some(())?;
        let (transposed, word, [first, second]) = (m.take("trans"), Type::bits(32), operands) else { return None };
        let from_registers = move |lanes: &Lanes, matrix: usize, row: usize, pair: usize| {
            pair_at(row, pair, transposed, |row, pair| lanes.get(4 * row + pair, matrix))
        };
        if m.name == "movmatrix" {
            let (target, source) = (self.target(first)?, self.source(second, word)?);
            let exchange =
                each_lane(move |lanes, lane, results| results[0] = from_registers(lanes, 0, lane / 4, lane % 4));
            self.whole_warp(vec![target], vec![source], exchange);
            return Some(());
        }
        let count =
            m.find(|word| word.strip_prefix('x')?.parse::<usize>().ok().filter(|count| (1..=4).contains(count)))?;
        let (registers, address) = if m.name == "ldmatrix" { (first, second) } else { (second, first) };
        let registers = self.elements(registers, word).filter(|registers| registers.len() == count)?;
        let run = Run::new(self.address(address)?, m.space(Space::Generic), word, 4);
        let (row, lane): (Vec<Register>, _) =
            ((0..4).map(|_| self.temporary()).collect(), self.read_special(Special::Lane));
        let has_row = self.derive([lane], move |lane, _, _| ((lane as usize) < 8 * count).into());
        if m.name == "stmatrix" {
            let exchange = each_lane(move |lanes, lane, results| {
                (0..4).for_each(|pair| results[pair] = from_registers(lanes, lane / 8 % count, lane % 8, pair));
            });
            self.whole_warp(row.clone(), registers, exchange);
            self.conditional(has_row, true, |builder| builder.store(run, &row))?;
            self.sync_warp();
            return Some(());
        }
        self.sync_warp();
        self.conditional(has_row, true, |builder| builder.load(run, &row))?;
        let exchange = each_lane(move |lanes, lane, results| {
            for (matrix, result) in results.iter_mut().enumerate() {
                *result = pair_at(lane / 4, lane % 4, transposed, |row, pair| lanes.get(8 * matrix + row, pair));
            }
        });
        self.whole_warp(registers, row, exchange);
        Some(())
    }
}
