//! What OpenCL C has built in: its versions, extensions and features, and the signatures of its functions.
//!
//! One [`Row`] stands for every overload of several names. Sema works out which overload a call means, and then calls
//! the function of that name in `library/opencl`, which is written once for all of them.

mod profile;
mod rows;

pub use profile::Profile;

/// The widths that a vector may have, as they are written in names.
pub const WIDTHS: [(&str, u32); 5] = [("2", 2), ("3", 3), ("4", 4), ("8", 8), ("16", 16)];

/// A built-in scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Half,
    Float,
    Double,
}

impl Scalar {
    pub const ALL: [Scalar; 11] = {
        use Scalar::*;
        [Char, UChar, Short, UShort, Int, UInt, Long, ULong, Half, Float, Double]
    };

    pub fn name(self) -> &'static str {
        ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"][self as usize]
    }

    pub fn size(self) -> usize {
        [1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8][self as usize]
    }

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::Half | Scalar::Float | Scalar::Double)
    }

    /// Reads a name such as `uint` or `float4` from the front of `text`. Gives its lanes and what follows it.
    pub fn read(text: &str) -> Option<(Scalar, u32, &str)> {
        let (scalar, rest) = Self::ALL.into_iter().find_map(|it| Some((it, text.strip_prefix(it.name())?)))?;
        let (lanes, rest) = read_width(rest);
        Some((scalar, lanes, rest))
    }
}

/// The width at the front of `text`, which is 1 if there is none, and what follows it.
fn read_width(text: &str) -> (u32, &str) {
    WIDTHS.into_iter().find_map(|(name, lanes)| Some((lanes, text.strip_prefix(name)?))).unwrap_or((1, text))
}

/// A rounding mode, numbered as in SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Even,
    Zero,
    Up,
    Down,
}

impl Rounding {
    fn of_suffix(suffix: &str) -> Option<Rounding> {
        let modes = [("_rte", Self::Even), ("_rtz", Self::Zero), ("_rtp", Self::Up), ("_rtn", Self::Down)];
        modes.into_iter().find(|mode| mode.0 == suffix).map(|mode| mode.1)
    }
}

/// The type of a parameter or a result, in terms of the call's general type: the specification's `gentype`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Void,
    Bool,
    Fixed(Scalar),
    General,
    /// One lane of the general type.
    Element,
    /// As many lanes of this scalar as the general type has.
    Each(Scalar),
    /// The unsigned integers of the general type's size.
    Unsigned,
    /// The floating-point numbers of the general type's size.
    Floating,
    /// The integers of twice its size.
    Wider,
    /// A relational function's result: 1 for true in a scalar, and all ones in a vector's lane.
    Truth,
    /// Integers of the general type's size. A scalar is true unless it is zero, and a lane if its top bit is set.
    Mask,
    /// A vector of the general type's element with a width of its own.
    Source,
    Pointer(Reach, &'static Slot),
    /// A pointer to anything.
    Address,
    /// The type of the first argument, pointing into one space.
    AddressIn(Reach),
    Event,
    Sampler,
    Image(ImageUse),
    /// As many `int`s as the image's shape takes.
    Position,
    /// The same, or `float`s.
    Coordinates,
    /// Four channels, or a depth.
    Texel(Scalar),
    /// An image's extents.
    Extents,
}

/// What a pointer parameter may point into, and what the function does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Anywhere.
    Read,
    /// Anywhere but the constant space.
    Write,
    /// Likewise, and the function only stores a second result.
    Output,
    /// Anywhere that work-items share and can write.
    Atomic,
    Global,
    Local,
    Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageUse {
    Sample,
    Read,
    Write,
    /// Any image that has at least this many dimensions.
    Measure(u32),
    /// Any array of images.
    Count,
}

/// How a call reaches the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One call with the arguments as they are.
    Whole,
    /// The same, but a SPIR-V module takes the function from its run time.
    Geometric,
    /// A call for each lane.
    Lanes,
    /// A call for each lane, with `half` widened to `float`. A SPIR-V module takes the function from its run time.
    Maths,
    /// One call, with the result's type and then any image's shape and access as template arguments.
    Typed,
    /// A call for each lane. The offset counts elements, and the rounding mode is a template argument.
    Transfer,
    /// One call. The `_explicit` form of the name adds this many memory orders, and perhaps a scope.
    Ordered(usize),
}

/// Every overload of some functions.
#[derive(Debug)]
pub struct Row {
    /// In a name, `#` stands for a width and `@` for any rounding mode.
    pub names: &'static str,
    pub form: Form,
    /// What the general type may be made of. Arguments that are none of these become the first.
    pub elements: &'static [Scalar],
    pub widths: &'static [u32],
    pub result: Slot,
    pub params: &'static [Slot],
    /// The feature or extension that declares it; empty if every version does.
    pub feature: &'static str,
}

/// A row that has a name, and what that name says beyond it.
#[derive(Clone, Copy, Debug)]
pub struct Overloads {
    pub row: &'static Row,
    /// The library's name for the function.
    pub stem: &'static str,
    pub width: Option<u32>,
    pub rounding: Option<Rounding>,
    pub is_explicit: bool,
}

/// Every row of the table.
pub fn all() -> &'static [Row] {
    rows::ROWS
}

/// The overloads of `name` in any version.
pub fn find(name: &str) -> Vec<Overloads> {
    let patterns = all().iter().flat_map(|row| row.names.split_ascii_whitespace().map(move |pattern| (row, pattern)));
    patterns.filter_map(|(row, pattern)| read_name(row, pattern, name)).collect()
}

fn read_name(row: &'static Row, pattern: &'static str, name: &str) -> Option<Overloads> {
    let stem = pattern.trim_end_matches(['#', '@']);
    let (lanes, suffix) = read_width(name.strip_prefix(stem)?);
    let width = pattern.contains('#').then_some(lanes);
    let rounding = Rounding::of_suffix(suffix).filter(|_| pattern.ends_with('@'));
    let is_explicit = suffix == "_explicit" && matches!(row.form, Form::Ordered(_));
    let has_width = width.map_or(lanes == 1, |lanes| row.widths.contains(&lanes));
    (has_width && (suffix.is_empty() || rounding.is_some() || is_explicit)).then_some(Overloads {
        row,
        stem,
        width,
        rounding,
        is_explicit,
    })
}

/// What a name such as `convert_uchar4_sat_rte` or `as_float` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conversion {
    pub element: Scalar,
    pub lanes: u32,
    pub keeps_bits: bool,
    pub saturates: bool,
    pub rounding: Option<Rounding>,
}

impl Conversion {
    pub fn named(name: &str) -> Option<Conversion> {
        let (verb, rest) = name.split_once('_').filter(|(verb, _)| matches!(*verb, "as" | "convert"))?;
        let (element, lanes, suffixes) = Scalar::read(rest)?;
        let mode = suffixes.strip_prefix("_sat").filter(|_| !element.is_float()).unwrap_or(suffixes);
        let (keeps_bits, saturates, rounding) = (verb == "as", mode != suffixes, Rounding::of_suffix(mode));
        let is_whole = if keeps_bits { suffixes.is_empty() } else { mode.is_empty() || rounding.is_some() };
        is_whole.then_some(Conversion { element, lanes, keeps_bits, saturates, rounding })
    }
}

/// The optional part of the language that `name` belongs to, if rcuda lacks it.
pub fn missing_feature(name: &str) -> Option<&'static str> {
    const PIPES: &str = "read_pipe write_pipe reserve_read_pipe reserve_write_pipe commit_read_pipe commit_write_pipe \
        is_valid_reserve_id get_pipe_num_packets get_pipe_max_packets reserve_id_t";
    const ENQUEUE: &str = "enqueue_kernel enqueue_marker get_default_queue get_kernel_work_group_size \
        get_kernel_preferred_work_group_size_multiple retain_event release_event create_user_event is_valid_event \
        set_user_event_status capture_event_profiling_info ndrange_1D ndrange_2D ndrange_3D queue_t clk_event_t \
        ndrange_t";
    const MULTISAMPLING: &str = "image2d_msaa_t image2d_array_msaa_t image2d_msaa_depth_t image2d_array_msaa_depth_t";
    let stem = name.trim_start_matches("work_group_").trim_start_matches("sub_group_");
    let features = [(PIPES, "pipes"), (ENQUEUE, "device-side enqueue"), (MULTISAMPLING, "multisampled images")];
    features.into_iter().find(|(names, _)| names.split(' ').any(|known| known == stem)).map(|(_, feature)| feature)
}
