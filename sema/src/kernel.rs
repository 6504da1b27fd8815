//! The rules for kernels, and their launch attributes.
//!
//! A property that the target lacks is an error, and one that it has raises the PTX version as far as it needs.

use rcuda_frontend::language::Dialect;
use rcuda_frontend::syntax::{self as ast, Attribute, Tokens};
use rcuda_frontend::token::{Span, TokenKind};
use rcuda_targets::{LARGEST_BLOCK, Property, Unsupported};

use crate::context::{R, Sema};
use crate::reach::unsupported;
use crate::tree::*;
use crate::wording::argument_count;

/// Each attribute that describes a launch, with the least and the most arguments that it takes.
const LAUNCH_ATTRIBUTES: [(&str, usize, usize); 8] = [
    ("launch_bounds", 1, 3),
    ("maxnreg", 1, 1),
    ("cluster_dims", 0, 3),
    ("block_size", 1, 2),
    ("reqd_work_group_size", 3, 3),
    ("amdgpu_flat_work_group_size", 2, 2),
    ("amdgpu_waves_per_eu", 1, 2),
    ("amdgpu_num_vgpr", 1, 1),
];

pub fn is_launch_attribute(name: &str) -> bool {
    LAUNCH_ATTRIBUTES.iter().any(|row| row.0 == name)
}

impl<'a> Sema<'a> {
    pub fn check_kernel_signature(&mut self, function: &Function<'a>, declaration: &ast::TypeId<'a>) -> R<()> {
        let Signature { result, variadic, params, .. } = *function.signature;
        let problem = match () {
            _ if function.execution != Execution::Kernel => return self.refuse_launch_attributes(declaration),
            _ if self.has_attribute(declaration, "device") || self.has_attribute(declaration, "host") => {
                "cannot also be '__host__' or '__device__'"
            }
            _ if !result.is_void() && !result.is_dependent() => "must return 'void'",
            _ if function.has_this && !declaration.declarator.name.is_some_and(|name| name.is_qualified()) => {
                "cannot be a non-static member function"
            }
            _ if variadic && self.is_cxx() => "cannot take '...'",
            _ if params.iter().any(|param| param.ref_kind() == Some(RefKind::RValue) && !param.is_dependent()) => {
                "cannot take an rvalue reference"
            }
            _ => return Ok(()),
        };
        self.error(function.span, format!("a '__global__' function {problem}"))
    }

    /// nvcc refuses launch attributes on a device function, and HIP's compiler ignores them there.
    fn refuse_launch_attributes(&mut self, declaration: &ast::TypeId<'a>) -> R<()> {
        if self.options.language.dialect != Dialect::Cuda || !self.has_attribute(declaration, "device") {
            return Ok(());
        }
        match LAUNCH_ATTRIBUTES.iter().find_map(|row| self.attribute(declaration, row.0)) {
            Some(attribute) => self.attribute_error(attribute, "is only for a '__global__' function"),
            None => Ok(()),
        }
    }

    /// Whether a parameter of the current function, declared with this type, is marked `__grid_constant__`.
    pub fn is_grid_constant(&mut self, declaration: &ast::TypeId<'a>, ty: Ty<'a>) -> R<bool> {
        let Some(attribute) = self.attribute(declaration, "grid_constant") else { return Ok(false) };
        let execution = self.current_execution();
        match () {
            _ if execution != Some(Execution::Kernel) => {
                self.attribute_error(attribute, "is only for a parameter of a '__global__' function")
            }
            _ if ty.is_reference() => self.attribute_error(attribute, "cannot be on a reference"),
            _ if !ty.quals.is_const => self.attribute_error(attribute, "needs a 'const' parameter"),
            _ => self.admit_property(Property::GridConstant, attribute.name.span()).map(|()| true),
        }
    }

    fn admit_property(&mut self, property: Property, span: Span) -> R<()> {
        let verdict = self.program.target.admit_property(property);
        self.accept(verdict, span)
    }

    fn accept(&mut self, verdict: Result<(), Unsupported>, span: Span) -> R<()> {
        verdict.map_err(|reason| self.stop(unsupported(span, reason)))
    }

    /// Evaluates a kernel's launch attributes. A later declaration's replace an earlier one's.
    pub fn kernel_properties(&mut self, function: FunctionId) -> R<KernelProperties> {
        self.check_parameter_space(function)?;
        let mut properties = KernelProperties::default();
        for (attribute, scope) in self.functions[function].launch.clone() {
            self.in_scope(scope, |s| s.apply_launch_attribute(attribute, &mut properties))?;
            if let Some(conflict) = conflict(&properties) {
                return self.error(attribute.name.span(), conflict);
            }
        }
        Ok(properties)
    }

    fn check_parameter_space(&mut self, function: FunctionId) -> R<()> {
        let (program, name) = (&self.program, self.function_name(function));
        let Function { signature, span, .. } = program.functions[function];
        let place = |end: u64, &ty| end.next_multiple_of(program.align_of(ty)).saturating_add(program.size_of(ty));
        let bytes = signature.params.iter().fold(0, |end, ty| place(end, ty).min(u64::from(u32::MAX)));
        let verdict = self.program.target.admit_parameters(&name, bytes);
        self.accept(verdict, span)
    }

    fn apply_launch_attribute(&mut self, attribute: Attribute<'a>, properties: &mut KernelProperties) -> R<()> {
        let (span, name) = (attribute.name.span(), self.attribute_name(&attribute).to_owned());
        if name == "block_size" {
            return self.apply_block_size(attribute, properties);
        }
        let numbers = self.launch_numbers(attribute.args)?;
        self.check_argument_count(attribute, numbers.len())?;
        // A bound of zero is no bound, which lets a template leave one out.
        let at = |index: usize| numbers.get(index).copied().filter(|&number| number > 0);
        match name.as_str() {
            "launch_bounds" => {
                (properties.max_threads, properties.max_cluster_blocks) = (at(0), at(2));
                self.apply_occupancy(at(1), properties);
                at(2).map_or(Ok(()), |_| self.admit_property(Property::ClusterBound, span))?;
            }
            "maxnreg" if at(0).is_none() => return self.attribute_error(attribute, "needs a positive number"),
            "maxnreg" => properties.max_registers = at(0),
            "cluster_dims" if properties.blocks_are_clusters && properties.cluster_dims.is_some() => {
                return self.attribute_error(attribute, "cannot follow a '__block_size__' that sizes the clusters");
            }
            "cluster_dims" => {
                properties.cluster_dims =
                    Some(if numbers.is_empty() { [0; 3] } else { self.shape(attribute, &numbers)? });
                self.admit_property(Property::ClusterDims, span)?;
            }
            "reqd_work_group_size" => properties.block_size = Some(self.shape(attribute, &numbers)?),
            "amdgpu_flat_work_group_size" => properties.max_threads = at(1),
            "amdgpu_waves_per_eu" => (properties.min_waves, properties.max_waves) = (at(0), at(1)),
            _ => properties.max_vector_registers = at(0),
        }
        Ok(())
    }

    /// The second launch bound counts the blocks on a multiprocessor, but in HIP for AMD the waves on a SIMD unit.
    fn apply_occupancy(&self, least: Option<u32>, properties: &mut KernelProperties) {
        let threads = properties.max_threads.unwrap_or(LARGEST_BLOCK);
        properties.min_blocks = least;
        properties.min_waves = match self.options.language.dialect {
            Dialect::Hip => least.or(properties.min_waves),
            _ => least.and_then(|blocks| self.program.target.waves_for_blocks(blocks, threads)),
        };
    }

    /// `__block_size__((x, y, z))`, with the size of a cluster as an optional second triple.
    fn apply_block_size(&mut self, attribute: Attribute<'a>, properties: &mut KernelProperties) -> R<()> {
        let mut shapes = Vec::new();
        let mut rest = attribute.args;
        while let Some(tokens) = rest.as_mut().filter(|tokens| !tokens.is_empty()) {
            let triple = self.parse(tokens, |p| p.group(TokenKind::LParen, "("))?;
            match self.launch_numbers(Some(triple))? {
                numbers if numbers.len() == 3 => shapes.push(self.shape(attribute, &numbers)?),
                _ => return self.attribute_error(attribute, "takes sizes of the form (x, y, z)"),
            }
            if !tokens.is_empty() {
                self.parse(tokens, |p| p.expect(TokenKind::Comma, ","))?;
            }
        }
        self.check_argument_count(attribute, shapes.len())?;
        let cluster = shapes.get(1).copied().filter(|&shape| shape != [1; 3]);
        if shapes.len() > 1 && properties.cluster_dims.is_some() && !properties.blocks_are_clusters {
            return self.attribute_error(attribute, "cannot size the clusters as well as '__cluster_dims__'");
        }
        (properties.block_size, properties.blocks_are_clusters) = (Some(shapes[0]), true);
        properties.cluster_dims = cluster.or(properties.cluster_dims);
        self.admit_property(Property::BlockSize(properties.cluster_dims.is_some()), attribute.name.span())
    }

    fn launch_numbers(&mut self, tokens: Option<Tokens<'a>>) -> R<Vec<u32>> {
        let mut numbers = Vec::new();
        for argument in tokens.map_or(Ok(&[][..]), |tokens| self.parse_all(tokens, |p| p.expressions()))? {
            match self.integer_constant(argument, "a launch attribute's argument")?.1 {
                value if (0..=i32::MAX.into()).contains(&value) => numbers.push(value as u32),
                value => return self.error(argument.span, format!("a launch attribute's argument cannot be {value}")),
            }
        }
        Ok(numbers)
    }

    /// Three dimensions, of which those that are left out are 1.
    fn shape(&mut self, attribute: Attribute<'a>, numbers: &[u32]) -> R<[u32; 3]> {
        if numbers.contains(&0) {
            return self.attribute_error(attribute, "needs positive sizes");
        }
        Ok([0, 1, 2].map(|axis| numbers.get(axis).copied().unwrap_or(1)))
    }

    fn check_argument_count(&mut self, attribute: Attribute<'a>, count: usize) -> R<()> {
        match LAUNCH_ATTRIBUTES.iter().find(|row| row.0 == self.attribute_name(&attribute)) {
            Some(&(_, least, most)) if !(least..=most).contains(&count) => {
                self.attribute_error(attribute, &format!("takes {}, and has {count}", argument_count(least, most)))
            }
            _ => Ok(()),
        }
    }

    fn attribute_error<V>(&mut self, attribute: Attribute<'a>, problem: &str) -> R<V> {
        let name = self.attribute_name(&attribute);
        let is_keyword = !name.starts_with("amdgpu_") && !name.starts_with("reqd_");
        let message = if is_keyword { format!("'__{name}__' {problem}") } else { format!("'{name}' {problem}") };
        self.error(attribute.name.span(), message)
    }
}

/// Why no launch could satisfy all of these properties.
fn conflict(properties: &KernelProperties) -> Option<String> {
    let volume = |shape: Option<[u32; 3]>| shape.map_or(0, |shape| shape.into_iter().map(u128::from).product());
    let (threads, most_threads) = (volume(properties.block_size), properties.max_threads.unwrap_or(LARGEST_BLOCK));
    let (blocks, most_blocks) = (volume(properties.cluster_dims), properties.max_cluster_blocks.unwrap_or(u32::MAX));
    Some(match () {
        _ if properties.max_threads.is_some() && properties.max_registers.is_some() => {
            "a kernel cannot have both '__launch_bounds__' and '__maxnreg__'".to_owned()
        }
        _ if threads > most_threads.into() => {
            format!("a block of {threads} threads is over the limit of {most_threads}")
        }
        _ if blocks > most_blocks.into() => format!("a cluster of {blocks} blocks is over the limit of {most_blocks}"),
        _ if properties.blocks_are_clusters && properties.cluster_dims == Some([0; 3]) => {
            "with '__block_size__', '__cluster_dims__' must give the cluster's size".to_owned()
        }
        _ => return None,
    })
}
