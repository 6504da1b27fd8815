//! Debug locations: a table of source lines, with no types or variables.

use std::ffi::{c_char, c_int, c_uint};
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use inkwell::module::FlagBehavior;
use inkwell::values::{AsValueRef, FunctionValue};
use llvm_sys::core;
use llvm_sys::debuginfo::{self as di, LLVMDWARFSourceLanguage};
use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};
use rustc_hash::FxHashMap;

use super::Ir;

/// LLVM's `DebugDirectivesOnly`. The other kinds mark PTX as a debug build, which ptxas refuses to optimise.
const DIRECTIVES_ONLY: c_uint = 3;

unsafe extern "C" {
    /// Declared here because the enumeration in `llvm-sys` has no [`DIRECTIVES_ONLY`].
    fn LLVMDIBuilderCreateCompileUnit(
        builder: LLVMDIBuilderRef,
        language: LLVMDWARFSourceLanguage,
        file: LLVMMetadataRef,
        producer: *const c_char,
        producer_length: usize,
        is_optimised: c_int,
        flags: *const c_char,
        flags_length: usize,
        runtime_version: c_uint,
        split_name: *const c_char,
        split_name_length: usize,
        kind: c_uint,
        dwo_id: c_uint,
        split_inlining: c_int,
        for_profiling: c_int,
        system_root: *const c_char,
        system_root_length: usize,
        sdk: *const c_char,
        sdk_length: usize,
    ) -> LLVMMetadataRef;
}

#[derive(Clone, Copy)]
pub struct Location<'c>(NonNull<llvm_sys::LLVMOpaqueMetadata>, PhantomData<&'c ()>);

/// A function, as it is defined or as it is inlined at one call.
#[derive(Clone, Copy)]
pub struct Scope<'c> {
    function: LLVMMetadataRef,
    file: LLVMMetadataRef,
    call: Option<Location<'c>>,
}

pub struct LineTable<'c> {
    builder: LLVMDIBuilderRef,
    files: FxHashMap<String, LLVMMetadataRef>,
    context: PhantomData<&'c ()>,
}

impl<'c> Ir<'c> {
    /// The location that new instructions get.
    pub fn location(&self) -> Option<Location<'c>> {
        // SAFETY: the builder is live.
        let location = unsafe { core::LLVMGetCurrentDebugLocation2(self.builder.as_mut_ptr()) };
        NonNull::new(location).map(|location| Location(location, PhantomData))
    }

    pub fn set_location(&self, location: Option<Location<'c>>) {
        // SAFETY: the builder is live, and so is the location, unless it is null.
        unsafe { core::LLVMSetCurrentDebugLocation2(self.builder.as_mut_ptr(), raw(location)) }
    }
}

fn raw(location: Option<Location>) -> LLVMMetadataRef {
    location.map_or(ptr::null_mut(), |location| location.0.as_ptr())
}

impl<'c> LineTable<'c> {
    pub fn new(ir: &Ir<'c>, main_file: &str) -> Self {
        let version = ir.i32(inkwell::debug_info::debug_metadata_version().into());
        ir.module.add_basic_value_flag("Debug Info Version", FlagBehavior::Warning, version);
        // SAFETY: the module is live.
        let builder = unsafe { di::LLVMCreateDIBuilder(ir.module.as_mut_ptr()) };
        let mut table = Self { builder, files: FxHashMap::default(), context: PhantomData };
        let (file, none) = (table.file(main_file), c"".as_ptr());
        let language = LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC_plus_plus;
        // SAFETY: the builder and the file are live, and every string is empty.
        unsafe {
            LLVMDIBuilderCreateCompileUnit(
                builder,
                language,
                file,
                none,
                0,
                1,
                none,
                0,
                0,
                none,
                0,
                DIRECTIVES_ONLY,
                0,
                0,
                0,
                none,
                0,
                none,
                0,
            );
        }
        table
    }

    fn file(&mut self, path: &str) -> LLVMMetadataRef {
        if let Some(&file) = self.files.get(path) {
            return file;
        }
        // SAFETY: the builder is live, and each string comes with its length.
        let file =
            unsafe { di::LLVMDIBuilderCreateFile(self.builder, path.as_ptr().cast(), path.len(), c"".as_ptr(), 0) };
        self.files.insert(path.to_owned(), file);
        file
    }

    /// The scope of a function's `definition`, or of its body inlined at `call`.
    pub fn function(
        &mut self,
        name: &str,
        path: &str,
        line: u32,
        definition: Option<FunctionValue<'c>>,
        call: Option<Location<'c>>,
    ) -> Scope<'c> {
        let (file, text, length) = (self.file(path), name.as_ptr().cast(), name.len());
        // SAFETY: the builder, the file and the definition are live, and the name comes with its length.
        unsafe {
            let ty = di::LLVMDIBuilderCreateSubroutineType(self.builder, file, ptr::null_mut(), 0, 0);
            let function = di::LLVMDIBuilderCreateFunction(
                self.builder,
                file,
                text,
                length,
                text,
                0,
                file,
                line,
                ty,
                1,
                1,
                line,
                0,
                1,
            );
            if let Some(definition) = definition {
                di::LLVMSetSubprogram(definition.as_value_ref(), function);
            }
            Scope { function, file, call }
        }
    }

    pub fn location(&mut self, ir: &Ir<'c>, scope: Scope<'c>, path: &str, line: u32, column: u32) -> Location<'c> {
        let file = self.file(path);
        // SAFETY: the builder, the scope and the file are live, and LLVM returns a location.
        unsafe {
            let parent = match file == scope.file {
                true => scope.function,
                false => di::LLVMDIBuilderCreateLexicalBlockFile(self.builder, scope.function, file, 0),
            };
            let location =
                di::LLVMDIBuilderCreateDebugLocation(ir.context.raw(), line, column, parent, raw(scope.call));
            Location(NonNull::new_unchecked(location), PhantomData)
        }
    }

    pub fn finish(&self) {
        // SAFETY: the builder is live.
        unsafe { di::LLVMDIBuilderFinalize(self.builder) }
    }
}

impl Drop for LineTable<'_> {
    fn drop(&mut self) {
        // SAFETY: the builder is ours, and is not used again.
        unsafe { di::LLVMDisposeDIBuilder(self.builder) }
    }
}
