//! Declares the device library's names as they are first looked up.

use rcuda_builtins::library;
use rcuda_frontend::language::Dialect;
use rcuda_frontend::syntax::Tokens;
use rcuda_frontend::token::{Keyword, Pos, Span, Unit};
use rcuda_targets::{Processor, Triple, Vendor};
use rustc_hash::FxHashSet;

use super::{Entity, Key, Scope, ScopeId, ScopeKind};
use crate::context::{Context, Demand, Sema};
use crate::tree::*;

/// The inline namespaces of NVIDIA's headers. They show in the name of a kernel that takes one of their types.
const VERSIONS: [(&str, &str); 3] = [("cuda", "__4"), ("cuda::std", "__4"), ("cooperative_groups", "__v1")];

/// The modules that hold C's own library.
const C_MODULES: [&str; 2] = ["libc", "math"];

pub(crate) struct LibraryState {
    /// Every later position is in the library.
    pub last_user_token: Pos,
    /// Whether a host-side header was included, so that an unknown name may be one of its own.
    pub has_host_headers: bool,
    /// Whether a prototype has asked for C's library, in place of a header.
    has_c_prototype: bool,
    asked: FxHashSet<(ScopeId, Key)>,
    /// Each declaration that has been made, and whether in `cuda::std`.
    loaded: FxHashSet<(u32, bool)>,
}

impl LibraryState {
    pub fn new(unit: &Unit) -> Self {
        Self {
            last_user_token: unit.last_pos(),
            has_host_headers: unit.libraries.iter().any(|module| module == "host"),
            has_c_prototype: false,
            asked: FxHashSet::default(),
            loaded: FxHashSet::default(),
        }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn load_library(&mut self, scope: ScopeId, key: Key) {
        let Scope { kind: ScopeKind::Namespace(namespace), has_library: true, .. } = self.scopes[scope] else { return };
        if !matches!(key, Key::Name(_) | Key::Tag(_) | Key::Operator(_)) || !self.library.asked.insert((scope, key)) {
            return;
        }
        let name = self.key_text(key).replace(' ', "");
        if scope == ScopeId::GLOBAL && self.is_opencl_unit() {
            let entity = self.predeclared(&name).filter(|_| matches!(key, Key::Name(_)));
            return entity.into_iter().for_each(|entity| self.declare_in(scope, key, entity, Pos(u32::MAX)));
        }
        match self.library_constant(&name).filter(|_| namespace == NamespaceId::GLOBAL && matches!(key, Key::Name(_))) {
            Some(value) => self.declare_in(scope, key, Entity::Constant(self.types.int, value.into()), Pos(u32::MAX)),
            None => self.load_declarations(namespace, &name),
        }
    }

    /// Declares what the library has under `name` in `namespace`.
    fn load_declarations(&mut self, namespace: NamespaceId, name: &str) {
        for declaration in library::declarations(name) {
            // All of `std` is declared again in `cuda::std`, since its classes are other types there.
            let is_twin =
                declaration.namespace == "std" && self.has_path(namespace, "cuda::std") && self.has_module("cuda_std");
            if !(is_twin || self.has_path(namespace, declaration.namespace))
                || !self.has_module(declaration.module)
                || !self.library.loaded.insert((declaration.id, is_twin))
            {
                continue;
            }
            let language = self.options.language;
            let tokens = self.sources.lex_library(declaration.file, declaration.line, declaration.text, language);
            let tokens = Tokens::new(self.slice(&tokens));
            let home = if tokens.is(Keyword::Namespace) { namespace } else { self.versioned(namespace) };
            // The limit on depth has been reported if this fails, and the name then stays undeclared.
            let _ = self.demand(Demand::Other, tokens.span(), Context::at(self.namespace_scopes[home]), |s| {
                s.declarations(tokens);
                Ok(())
            });
        }
    }

    /// Where the library's members of `namespace` are declared.
    fn versioned(&mut self, namespace: NamespaceId) -> NamespaceId {
        let Some((_, version)) = VERSIONS.into_iter().find(|(path, _)| self.has_path(namespace, path)) else {
            return namespace;
        };
        let name = self.sources.intern(version);
        self.inline_namespace(namespace, Some(name))
    }

    /// Whether a header has enabled this module of the library.
    pub fn has_module(&self, name: &str) -> bool {
        self.unit.libraries.iter().any(|module| module == name)
            || self.library.has_c_prototype && C_MODULES.contains(&name)
    }

    /// C lets a program declare a library function itself, without its header (C11 7.1.4).
    pub fn notice_prototype(&mut self, key: Key) {
        if self.is_cxx() || self.is_opencl_unit() || self.library.has_c_prototype {
            return;
        }
        let is_missing = |module| C_MODULES.contains(&module) && !self.has_module(module);
        if library::declarations(&self.key_text(key)).any(|declaration| is_missing(declaration.module)) {
            self.library.has_c_prototype = true;
            let scopes = &self.scopes;
            self.library.asked.retain(|(scope, key)| scopes[*scope].names.contains_key(key));
        }
    }

    /// Whether `scope` is the namespace with this qualified name.
    pub fn is_namespace(&self, scope: ScopeId, path: &str) -> bool {
        matches!(self.scopes[scope].kind, ScopeKind::Namespace(namespace) if self.has_path(namespace, path))
    }

    fn has_path(&self, namespace: NamespaceId, path: &str) -> bool {
        let (outer, last) = path.rsplit_once("::").unwrap_or(("", path));
        match self.program.namespaces[namespace] {
            Namespace { name: Some(name), parent: Some(parent) } => {
                self.text(name) == last && self.has_path(parent, outer)
            }
            Namespace { parent, .. } => parent.is_none() && path.is_empty(),
        }
    }

    /// The facts about this compilation that library code tests.
    fn library_constant(&self, name: &str) -> Option<u32> {
        let (options, target) = (&self.options, &self.options.target);
        let reflect = |key| options.reflect.iter().find(|(known, _)| *known == key).map_or(0, |&(_, value)| value);
        // OpenCL C asks nothing of AMD's SPIR-V that is AMD's own.
        let is_spirv = target.triple().vendor().is_none() || target.triple().is_spirv() && self.is_opencl_unit();
        Some(match name.strip_prefix("__rcuda_")? {
            "arch" => target.cuda_arch(),
            "nvptx" => target.triple().is_nvptx().into(),
            "nvcl" => (target.triple() == Triple::NvptxOpenCl).into(),
            "amdgcn" => (target.triple().vendor() == Some(Vendor::Amd) && !is_spirv).into(),
            "gfx" => target.processor().and_then(Processor::amd).map_or(0, |amd| amd.generation.into()),
            "spirv" => is_spirv.into(),
            "hip" => (options.language.dialect == Dialect::Hip).into(),
            "wave_size" => target.wave_width().unwrap_or(0),
            "fast_math" => options.fast_math.into(),
            "ftz" => reflect("__CUDA_FTZ"),
            "prec_div" => options.precise_division.into(),
            "prec_sqrt" => reflect("__CUDA_PREC_SQRT"),
            _ => return None,
        })
    }

    /// Hides from the user the library's declaration of `key` that was made at `from`.
    pub fn replace_library(&mut self, scope: ScopeId, key: Key, from: Pos) {
        self.long_sets.remove(&(scope, key));
        for declared in self.scopes[scope].names.get_mut(&key).into_iter().flatten() {
            declared.is_replaced |= declared.from == from;
        }
    }

    /// The class template with a qualified name such as `std::tuple_size`, if the unit or the library has it.
    pub fn named_template(&mut self, path: &str, span: Span) -> Option<TemplateId> {
        let mut entity = Entity::Namespace(NamespaceId::GLOBAL);
        for name in path.split("::") {
            let (Entity::Namespace(namespace), key) = (entity, Key::Name(self.sources.intern(name))) else {
                return None;
            };
            entity = self.lookup_in(self.namespace_scopes[namespace], super::Query::new(key, span)).ok()??.entity;
        }
        if let Entity::Template(template) = entity { Some(template) } else { None }
    }
}
