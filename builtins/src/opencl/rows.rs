//! The signatures of OpenCL C's built-in functions, in the order of the specification.
//!
//! A scalar argument widens to a vector, so forms such as `fmin(floatn, float)` need no rows of their own.

use super::Form::{Geometric, Lanes, Maths, Ordered, Transfer, Typed, Whole};
use super::Reach::{Atomic, Global, Local, Output, Private, Read, Write};
use super::Scalar::*;
use super::Slot::{General as T, *};
use super::{Form, ImageUse, Row, Scalar, Slot};

const REAL: &[Scalar] = &[Float, Double, Half];
const INTEGER: &[Scalar] = &[Int, UInt, Long, ULong, Char, UChar, Short, UShort];
const NUMBER: &[Scalar] = &[Int, UInt, Long, ULong, Char, UChar, Short, UShort, Float, Double, Half];
const WORD: &[Scalar] = &[Int, UInt, Long, ULong];
const ATOMIC: &[Scalar] = &[Int, UInt, Long, ULong, Float, Double];
const COLLECTIVE: &[Scalar] = &[Int, UInt, Long, ULong, Float, Double, Half];

const ANY_WIDTH: &[u32] = &[1, 2, 3, 4, 8, 16];
const VECTORS: &[u32] = &[2, 3, 4, 8, 16];
const GEOMETRY: &[u32] = &[1, 2, 3, 4];
const POWERS: &[u32] = &[2, 4, 8, 16];

const INT: Slot = Fixed(Int);
const UINT: Slot = Fixed(UInt);
const SIZE: Slot = Fixed(ULong);
const INTS: Slot = Each(Int);
const OBJECT: Slot = Pointer(Atomic, &T);
const FLAG: Slot = Pointer(Atomic, &INT);
const SAMPLED: &[Slot] = &[Image(ImageUse::Sample), Sampler, Coordinates];
const FETCHED: &[Slot] = &[Image(ImageUse::Read), Position];
const WRITABLE: Slot = Image(ImageUse::Write);

const GENERIC: &str = "__opencl_c_generic_address_space";
const WORK_GROUPS: &str = "__opencl_c_work_group_collective_functions";
const SUB_GROUPS: &str = "cl_khr_subgroups";

const fn row(
    form: Form,
    elements: &'static [Scalar],
    result: Slot,
    params: &'static [Slot],
    names: &'static str,
) -> Row {
    Row { names, form, elements, widths: ANY_WIDTH, result, params, feature: "" }
}

const fn scalar(
    form: Form,
    elements: &'static [Scalar],
    result: Slot,
    params: &'static [Slot],
    names: &'static str,
) -> Row {
    row(form, elements, result, params, names).widths(&[1])
}

/// A row with no general type.
const fn plain(form: Form, result: Slot, params: &'static [Slot], names: &'static str) -> Row {
    scalar(form, &[Int], result, params, names)
}

impl Row {
    const fn widths(self, widths: &'static [u32]) -> Row {
        Row { widths, ..self }
    }

    const fn needs(self, feature: &'static str) -> Row {
        Row { feature, ..self }
    }
}

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    // Work-items.
    plain(Whole, UINT, &[], "get_work_dim"),
    plain(Whole, SIZE, &[UINT],
        "get_global_id get_global_size get_global_offset get_local_id get_local_size get_group_id get_num_groups"),
    plain(Whole, SIZE, &[UINT], "get_enqueued_local_size").needs("200"),
    plain(Whole, SIZE, &[], "get_global_linear_id get_local_linear_id").needs("200"),
    plain(Whole, UINT, &[],
        "get_sub_group_size get_max_sub_group_size get_num_sub_groups get_enqueued_num_sub_groups get_sub_group_id
         get_sub_group_local_id").needs(SUB_GROUPS),

    // Maths.
    row(Whole, REAL, T, &[T], "ceil fabs floor rint round sqrt trunc"),
    row(Whole, REAL, T, &[T, T], "copysign fmax fmin"),
    row(Whole, REAL, T, &[T, T, T], "fma mad"),
    row(Maths, REAL, T, &[T],
        "acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt cos cosh cospi erf erfc exp exp2 exp10 expm1 lgamma
         log log2 log10 log1p logb rsqrt sin sinh sinpi tan tanh tanpi tgamma"),
    row(Maths, REAL, T, &[T, T], "atan2 atan2pi fdim fmod hypot maxmag minmag pow powr remainder"),
    row(Maths, REAL, T, &[T, INTS], "ldexp pown rootn"),
    row(Maths, REAL, INTS, &[T], "ilogb"),
    row(Maths, REAL, T, &[T, Pointer(Output, &T)], "modf sincos"),
    row(Maths, REAL, T, &[T, Pointer(Output, &INTS)], "frexp lgamma_r"),
    row(Maths, REAL, T, &[T, T, Pointer(Output, &INTS)], "remquo"),
    row(Lanes, REAL, T, &[T, Pointer(Output, &T)], "fract"),
    row(Lanes, REAL, T, &[T, T], "nextafter"),
    row(Lanes, &[UInt, ULong, UShort], Floating, &[T], "nan"),
    row(Maths, &[Float], T, &[T],
        "half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt half_sin half_sqrt
         half_tan native_cos native_exp native_exp2 native_exp10 native_log native_log2 native_log10 native_recip
         native_rsqrt native_sin native_sqrt native_tan"),
    row(Maths, &[Float], T, &[T, T], "half_divide half_powr native_divide native_powr"),

    // Integers.
    row(Lanes, INTEGER, Unsigned, &[T], "abs"),
    row(Lanes, INTEGER, Unsigned, &[T, T], "abs_diff"),
    row(Lanes, INTEGER, T, &[T], "clz"),
    row(Lanes, INTEGER, T, &[T], "ctz").needs("200"),
    row(Whole, INTEGER, T, &[T], "popcount").needs("120"),
    row(Whole, INTEGER, T, &[T, T], "add_sat hadd rhadd rotate sub_sat"),
    row(Lanes, INTEGER, T, &[T, T], "mul_hi"),
    row(Lanes, INTEGER, T, &[T, T, T], "mad_hi mad_sat"),
    row(Lanes, &[Int, UInt, Char, UChar, Short, UShort], Wider, &[T, Unsigned], "upsample"),
    row(Lanes, &[Int, UInt], T, &[T, T], "mul24"),
    row(Lanes, &[Int, UInt], T, &[T, T, T], "mad24"),

    // Common functions.
    row(Whole, NUMBER, T, &[T, T], "max min"),
    row(Whole, NUMBER, T, &[T, T, T], "clamp"),
    row(Whole, REAL, T, &[T], "degrees radians"),
    row(Whole, REAL, T, &[T, T, T], "mix smoothstep"),
    row(Lanes, REAL, T, &[T], "sign"),
    row(Lanes, REAL, T, &[T, T], "step"),

    // Geometry.
    row(Whole, REAL, T, &[T, T], "cross").widths(&[3, 4]),
    row(Whole, REAL, Element, &[T, T], "dot").widths(GEOMETRY),
    row(Geometric, REAL, Element, &[T], "length").widths(GEOMETRY),
    row(Geometric, REAL, Element, &[T, T], "distance").widths(GEOMETRY),
    row(Geometric, REAL, T, &[T], "normalize").widths(GEOMETRY),
    row(Geometric, &[Float], Element, &[T], "fast_length").widths(GEOMETRY),
    row(Geometric, &[Float], Element, &[T, T], "fast_distance").widths(GEOMETRY),
    row(Geometric, &[Float], T, &[T], "fast_normalize").widths(GEOMETRY),

    // Relations.
    row(Lanes, REAL, Truth, &[T], "isfinite isinf isnan isnormal signbit"),
    row(Lanes, REAL, Truth, &[T, T],
        "isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered isunordered"),
    row(Whole, &[Int, Long, Char, Short], INT, &[T], "all any"),
    row(Lanes, NUMBER, T, &[T, T, T], "bitselect"),
    row(Lanes, NUMBER, T, &[T, T, Mask], "select"),

    // Loads and stores.
    row(Transfer, NUMBER, T, &[SIZE, Pointer(Read, &Element)], "vload#").widths(VECTORS),
    row(Transfer, NUMBER, Void, &[T, SIZE, Pointer(Write, &Element)], "vstore#").widths(VECTORS),
    row(Transfer, &[Float], T, &[SIZE, Pointer(Read, &Fixed(Half))], "vload_half# vloada_half#"),
    row(Transfer, &[Float, Double], Void, &[T, SIZE, Pointer(Write, &Fixed(Half))], "vstore_half#@ vstorea_half#@"),

    // Barriers and fences.
    plain(Whole, Void, &[UINT], "barrier mem_fence read_mem_fence write_mem_fence"),
    plain(Whole, Void, &[UINT], "work_group_barrier").needs("200"),
    plain(Whole, Void, &[UINT, INT], "work_group_barrier").needs("200"),
    plain(Whole, Void, &[UINT], "sub_group_barrier").needs(SUB_GROUPS),
    plain(Whole, Void, &[UINT, INT], "sub_group_barrier").needs(SUB_GROUPS),
    plain(Whole, Void, &[UINT, INT, INT], "atomic_work_item_fence").needs("200"),

    // Address spaces.
    plain(Typed, AddressIn(Global), &[Address], "to_global").needs(GENERIC),
    plain(Typed, AddressIn(Local), &[Address], "to_local").needs(GENERIC),
    plain(Typed, AddressIn(Private), &[Address], "to_private").needs(GENERIC),
    plain(Whole, UINT, &[Address], "get_fence").needs(GENERIC),

    // Asynchronous copies.
    row(Whole, NUMBER, Event, &[Pointer(Local, &T), Pointer(Global, &T), SIZE, Event], "async_work_group_copy"),
    row(Whole, NUMBER, Event, &[Pointer(Global, &T), Pointer(Local, &T), SIZE, Event], "async_work_group_copy"),
    row(Whole, NUMBER, Event, &[Pointer(Local, &T), Pointer(Global, &T), SIZE, SIZE, Event],
        "async_work_group_strided_copy"),
    row(Whole, NUMBER, Event, &[Pointer(Global, &T), Pointer(Local, &T), SIZE, SIZE, Event],
        "async_work_group_strided_copy"),
    plain(Whole, Void, &[INT, Pointer(Write, &Event)], "wait_group_events"),
    row(Whole, NUMBER, Void, &[Pointer(Global, &T), SIZE], "prefetch"),

    // Atomics.
    scalar(Whole, WORD, T, &[OBJECT], "atomic_inc atomic_dec atom_inc atom_dec"),
    scalar(Whole, WORD, T, &[OBJECT, T],
        "atomic_add atomic_sub atomic_min atomic_max atomic_and atomic_or atomic_xor
         atom_add atom_sub atom_min atom_max atom_and atom_or atom_xor"),
    scalar(Whole, ATOMIC, T, &[OBJECT, T], "atomic_xchg atom_xchg"),
    scalar(Whole, WORD, T, &[OBJECT, T, T], "atomic_cmpxchg atom_cmpxchg"),
    scalar(Whole, ATOMIC, Void, &[OBJECT, T], "atomic_init").needs("200"),
    scalar(Ordered(1), ATOMIC, T, &[OBJECT], "atomic_load").needs("200"),
    scalar(Ordered(1), ATOMIC, Void, &[OBJECT, T], "atomic_store").needs("200"),
    scalar(Ordered(1), ATOMIC, T, &[OBJECT, T],
        "atomic_exchange atomic_fetch_add atomic_fetch_sub atomic_fetch_min atomic_fetch_max").needs("200"),
    scalar(Ordered(1), WORD, T, &[OBJECT, T], "atomic_fetch_and atomic_fetch_or atomic_fetch_xor").needs("200"),
    scalar(Ordered(2), ATOMIC, Bool, &[OBJECT, Pointer(Write, &T), T],
        "atomic_compare_exchange_strong atomic_compare_exchange_weak").needs("200"),
    plain(Ordered(1), Bool, &[FLAG], "atomic_flag_test_and_set").needs("200"),
    plain(Ordered(1), Void, &[FLAG], "atomic_flag_clear").needs("200"),

    // Shuffles.
    row(Lanes, NUMBER, T, &[Source, Unsigned], "shuffle").widths(POWERS),
    row(Lanes, NUMBER, T, &[Source, Source, Unsigned], "shuffle2").widths(POWERS),

    // Images.
    plain(Typed, Texel(Float), SAMPLED, "read_imagef"),
    plain(Typed, Texel(Float), FETCHED, "read_imagef"),
    plain(Typed, Texel(Half), SAMPLED, "read_imageh"),
    plain(Typed, Texel(Half), FETCHED, "read_imageh"),
    plain(Typed, Texel(Int), SAMPLED, "read_imagei"),
    plain(Typed, Texel(Int), FETCHED, "read_imagei"),
    plain(Typed, Texel(UInt), SAMPLED, "read_imageui"),
    plain(Typed, Texel(UInt), FETCHED, "read_imageui"),
    plain(Typed, Void, &[WRITABLE, Position, Texel(Float)], "write_imagef"),
    plain(Typed, Void, &[WRITABLE, Position, Texel(Half)], "write_imageh"),
    plain(Typed, Void, &[WRITABLE, Position, Texel(Int)], "write_imagei"),
    plain(Typed, Void, &[WRITABLE, Position, Texel(UInt)], "write_imageui"),
    plain(Typed, INT, &[Image(ImageUse::Measure(1))],
        "get_image_width get_image_channel_data_type get_image_channel_order"),
    plain(Typed, INT, &[Image(ImageUse::Measure(2))], "get_image_height"),
    plain(Typed, INT, &[Image(ImageUse::Measure(3))], "get_image_depth"),
    plain(Typed, Extents, &[Image(ImageUse::Measure(2))], "get_image_dim"),
    plain(Typed, SIZE, &[Image(ImageUse::Count)], "get_image_array_size"),

    // Work-groups and sub-groups.
    plain(Whole, INT, &[INT], "work_group_all work_group_any").needs(WORK_GROUPS),
    scalar(Whole, COLLECTIVE, T, &[T, SIZE], "work_group_broadcast").needs(WORK_GROUPS),
    scalar(Whole, COLLECTIVE, T, &[T, SIZE, SIZE], "work_group_broadcast").needs(WORK_GROUPS),
    scalar(Whole, COLLECTIVE, T, &[T, SIZE, SIZE, SIZE], "work_group_broadcast").needs(WORK_GROUPS),
    scalar(Whole, COLLECTIVE, T, &[T],
        "work_group_reduce_add work_group_scan_inclusive_add work_group_scan_exclusive_add
         work_group_reduce_min work_group_scan_inclusive_min work_group_scan_exclusive_min
         work_group_reduce_max work_group_scan_inclusive_max work_group_scan_exclusive_max").needs(WORK_GROUPS),
    plain(Whole, INT, &[INT], "sub_group_all sub_group_any").needs(SUB_GROUPS),
    scalar(Whole, COLLECTIVE, T, &[T, UINT], "sub_group_broadcast").needs(SUB_GROUPS),
    scalar(Whole, COLLECTIVE, T, &[T],
        "sub_group_reduce_add sub_group_scan_inclusive_add sub_group_scan_exclusive_add
         sub_group_reduce_min sub_group_scan_inclusive_min sub_group_scan_exclusive_min
         sub_group_reduce_max sub_group_scan_inclusive_max sub_group_scan_exclusive_max").needs(SUB_GROUPS),
    scalar(Whole, NUMBER, T, &[T, UINT], "sub_group_shuffle sub_group_shuffle_xor").needs("cl_khr_subgroup_shuffle"),
];
