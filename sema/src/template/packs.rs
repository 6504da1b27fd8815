//! Pack expansion. A pattern is analysed once for each element; the first pack that it names tells how many there are.

use rcuda_frontend::token::Span;

use super::argument_entity;
use crate::context::{R, Sema, Stop};
use crate::names::Entity;
use crate::tree::*;

/// The expansion in progress.
#[derive(Clone, Copy)]
pub(crate) struct Expansion {
    index: usize,
    length: Option<usize>,
    /// Whether this element is itself an expansion of a pack with no arguments yet.
    is_pattern: bool,
    has_mismatch: bool,
}

pub(crate) enum Expanded<T> {
    /// The pattern names no pack.
    NoPack(T),
    /// Each element, and whether it is still a pattern.
    Elements(Vec<(T, bool)>),
}

impl<T> Expanded<T> {
    pub fn into_elements(self) -> Vec<(T, bool)> {
        match self {
            Expanded::NoPack(only) => vec![(only, false)],
            Expanded::Elements(elements) => elements,
        }
    }
}

impl<'a> Sema<'a> {
    pub fn expand<T>(&mut self, span: Span, mut pattern: impl FnMut(&mut Self) -> R<T>) -> R<Expanded<T>> {
        let outer = self.cx.expansion;
        let mut elements = Vec::new();
        let mut length = None;
        let result = loop {
            let start = Expansion { index: elements.len(), length, is_pattern: false, has_mismatch: false };
            self.cx.expansion = Some(start);
            let element = self.step(span).and_then(|()| pattern(self));
            let state = self.cx.expansion.unwrap_or(start);
            length = state.length;
            match element {
                _ if state.has_mismatch && !state.is_pattern => {
                    break self.error(span, "the packs in this expansion have different lengths");
                }
                _ if length == Some(0) => break Ok(Expanded::Elements(Vec::new())),
                Err(stop) => break Err(stop),
                Ok(only) if length.is_none() => break Ok(Expanded::NoPack(only)),
                Ok(element) => elements.push((element, state.is_pattern)),
            }
            if Some(elements.len()) == length || state.has_mismatch {
                break Ok(Expanded::Elements(elements));
            }
        };
        self.cx.expansion = outer;
        result
    }

    /// The elements of an expansion that must name a pack, and cannot stay a pattern.
    pub fn expand_fully<T>(&mut self, span: Span, pattern: impl FnMut(&mut Self) -> R<T>) -> R<Vec<T>> {
        match self.expand(span, pattern)? {
            Expanded::NoPack(_) => self.error(span, "this pattern names no parameter pack"),
            Expanded::Elements(elements) if elements.iter().any(|(_, is_pattern)| *is_pattern) => Err(Stop::Dependent),
            Expanded::Elements(elements) => Ok(elements.into_iter().map(|(element, _)| element).collect()),
        }
    }

    /// One item, or the elements of its expansion if it is a pack.
    pub fn expand_if<T>(&mut self, is_pack: bool, span: Span, mut item: impl FnMut(&mut Self) -> R<T>) -> R<Vec<T>> {
        if is_pack { self.expand_fully(span, item) } else { Ok(vec![item(self)?]) }
    }

    /// The element of a pack that is being expanded. Any other entity stays as it is.
    pub fn pack_element(&mut self, entity: Entity<'a>) -> R<Entity<'a>> {
        let Entity::Pack(kind, elements) = entity else { return Ok(entity) };
        let Some(expansion) = &mut self.cx.expansion else { return Err(Stop::Dependent) };
        expansion.has_mismatch |= *expansion.length.get_or_insert(elements.len()) != elements.len();
        let element = match *elements.get(expansion.index).ok_or(Stop::EmptyPack)? {
            Entity::Arg(TemplateArg::Expansion(&pattern)) => argument_entity(kind, pattern),
            Entity::Param(index, ty) if let TypeKind::Dependent(Dependent::Expansion(pattern)) = *ty.kind() => {
                Entity::Param(index, pattern)
            }
            element => return Ok(element),
        };
        expansion.is_pattern = true;
        Ok(element)
    }

    /// `sizeof...`
    pub fn pack_length(&mut self, entity: Entity<'a>, span: Span) -> R<usize> {
        let is_pattern = |element: &Entity| match element {
            Entity::Arg(arg) => matches!(arg, TemplateArg::Expansion(_)),
            Entity::Param(_, ty) => matches!(ty.kind(), TypeKind::Dependent(Dependent::Expansion(_))),
            _ => false,
        };
        match entity {
            Entity::Pack(_, elements) if elements.iter().any(is_pattern) => Err(Stop::Dependent),
            Entity::Pack(_, elements) => Ok(elements.len()),
            _ => self.error(span, "'sizeof...' needs a parameter pack"),
        }
    }
}
