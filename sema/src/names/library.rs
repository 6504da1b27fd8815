//! Declares the device library's names as they are first looked up.

use rcuda_builtins::library;
use rcuda_frontend::language::Dialect;
use rcuda_frontend::syntax::Tokens;
use rcuda_frontend::token::{Pos, Span, Unit};
use rcuda_targets::Vendor;
use rustc_hash::FxHashSet;

use super::{Entity, Key, ScopeId, ScopeKind};
use crate::context::{Context, Demand, Sema};
use crate::tree::*;

pub(crate) struct LibraryState {
    /// Every later position is in the library.
    pub last_user_token: Pos,
    /// Whether a host-side header was included, so that an unknown name may be one of its own.
    pub has_host_headers: bool,
    asked: FxHashSet<(ScopeId, Key)>,
    loaded: FxHashSet<u32>,
}

impl LibraryState {
    pub fn new(unit: &Unit) -> Self {
        Self {
            last_user_token: unit.last_pos(),
            has_host_headers: unit.libraries.iter().any(|module| module == "host"),
            asked: FxHashSet::default(),
            loaded: FxHashSet::default(),
        }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn load_library(&mut self, scope: ScopeId, key: Key) {
        let ScopeKind::Namespace(namespace) = self.scopes[scope].kind else { return };
        if !matches!(key, Key::Name(_) | Key::Tag(_) | Key::Operator(_)) || !self.library.asked.insert((scope, key)) {
            return;
        }
        let name = self.key_text(key).replace(' ', "");
        match self.library_constant(&name).filter(|_| scope == ScopeId::GLOBAL && matches!(key, Key::Name(_))) {
            Some(value) => self.declare_in(scope, key, Entity::Constant(self.types.int, value.into()), Pos(u32::MAX)),
            None => self.load_declarations(namespace, &name),
        }
    }

    /// Declares what the library has under `name` in `namespace`.
    pub fn load_declarations(&mut self, namespace: NamespaceId, name: &str) {
        for declaration in library::declarations(name) {
            if !self.has_path(namespace, declaration.namespace)
                || !self.has_module(declaration.module)
                || !self.library.loaded.insert(declaration.id)
            {
                continue;
            }
            let language = self.options.language;
            let tokens = self.sources.lex_library(declaration.file, declaration.line, declaration.text, language);
            let tokens = Tokens::new(self.slice(&tokens));
            // The limit on depth has been reported if this fails, and the name then stays undeclared.
            let _ = self.demand(Demand::Other, tokens.span(), Context::at(self.namespace_scopes[namespace]), |s| {
                s.declarations(tokens);
                Ok(())
            });
        }
    }

    /// Whether a header has enabled this module of the library.
    pub fn has_module(&self, name: &str) -> bool {
        self.unit.libraries.iter().any(|module| module == name)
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
        Some(match name.strip_prefix("__rcuda_")? {
            "arch" => target.cuda_arch(),
            "nvptx" => target.triple().is_nvptx().into(),
            "amdgcn" => (target.triple().vendor() == Some(Vendor::Amd)).into(),
            "spirv" => target.triple().vendor().is_none().into(),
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
        for declared in self.scopes[scope].names.get_mut(&key).into_iter().flatten() {
            declared.is_replaced |= declared.from == from;
        }
    }

    /// The namespace `std`, if the unit or the library has one.
    pub fn std_namespace(&mut self, span: Span) -> Option<ScopeId> {
        let query = super::Query::new(Key::Name(self.sources.intern("std")), span);
        match self.lookup_in(ScopeId::GLOBAL, query).ok()??.entity {
            Entity::Namespace(namespace) => Some(self.namespace_scopes[namespace]),
            _ => None,
        }
    }

    /// The class template `std::name`.
    pub fn std_template(&mut self, name: &str, span: Span) -> Option<TemplateId> {
        let (std, key) = (self.std_namespace(span)?, Key::Name(self.sources.intern(name)));
        match self.lookup_in(std, super::Query::new(key, span)).ok()??.entity {
            Entity::Template(template) => Some(template),
            _ => None,
        }
    }
}
