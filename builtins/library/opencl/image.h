// Images. Each function's template arguments start with its result, the image's shape and its access.
//
// An image or a sampler is a pointer. On NVPTX it is the hardware's handle, and on AMDGCN it points to the descriptor
// that the run time made.

#include "common.inc"

#define LINE 0
#define LINES 1
#define BUFFER 2
#define PLANE 3
#define PLANES 4
#define VOLUME 5
#define READ_ONLY 0

#define SAMPLER IN_SPACE(63) void *
#define NEAREST_SAMPLER 0x10
#define FIRST_CHANNEL_ORDER 0x10b0
#define FIRST_CHANNEL_TYPE 0x10d0

// SPIR-V's image operands.
#define LEVEL_OPERAND 2
#define EXTENSION_OF(E) (__is_signed(E) ? 0x1000 : 0x2000)

#define FOUR(type) EXTENDED(type, 4)
#define ON_IMAGE(...) template <class R, int shape, int access, class Image __VA_OPT__(, ) __VA_ARGS__>
#define DESCRIPTOR(image) (const IN_SPACE(4) EXTENDED(int, 8) *)image
#define WORD(image, index) ((const IN_SPACE(4) U32 *)image)[index]

SPIRV(ImageSampleExplicitLod) SPIRV(ImageRead) SPIRV(ImageWrite)
SPIRV(ImageQuerySize) SPIRV(ImageQuerySizeLod) SPIRV(ImageQueryFormat) SPIRV(ImageQueryOrder)

namespace cl {

void surface_load() UNAVAILABLE("PTX cannot convert the texels of a 'read_write' image as it reads them");
void buffer_access() UNAVAILABLE("'image1d_buffer_t' is not supported on AMDGCN");

GENERIC auto first_lane(T v) {
    if constexpr (LANES(T) == 1) return v;
    else return v.x;
}

#define ELEMENT(T) decltype(first_lane(T()))

// Any coordinates or texel as four lanes.
GENERIC auto padded(T v) {
    typedef ELEMENT(T) E;
    typedef FOUR(E) Four;
    if constexpr (LANES(T) == 1) return Four{v};
    else if constexpr (LANES(T) == 2) return Four{v.x, v.y};
    else return v;
}

// The hardware's channels are 32 bits wide.
GENERIC auto channels(T texel) {
    if constexpr (__is_same(ELEMENT(T), HALF)) return widened(texel);
    else return padded(texel);
}

#define CHANNELS(T) decltype(channels(T()))

template <class R, class T> R narrowed(T texel) {
    if constexpr (LANES(R) == 1) return texel.x;
    else return __builtin_convertvector(texel, R);
}

// PTX puts an array's layer first, as an integer.
template <int shape, class C> FOUR(int) ptx_address(C given) {
    auto at = padded(given);
    FOUR(int) bits = BITS(FOUR(int), at);
    if constexpr (shape != LINES && shape != PLANES) return bits;
    else if constexpr (__is_same(ELEMENT(C), int)) return shape == LINES ? bits.yxxx : bits.zxyy;
    else return (FOUR(int)){max((int)rint(shape == LINES ? at.y : at.z), 0), bits.x, bits.y, bits.y};
}

#define BY_GEOMETRY(INSTRUCTION, ...)                                                              \
    if constexpr (shape == LINES) INSTRUCTION("a1d", "{%[x], %[y]}", __VA_ARGS__);                 \
    else if constexpr (shape == PLANE) INSTRUCTION("2d", "{%[x], %[y]}", __VA_ARGS__);             \
    else if constexpr (shape == PLANES) INSTRUCTION("a2d", "{%[x], %[y], %[z], %[z]}", __VA_ARGS__); \
    else if constexpr (shape == VOLUME) INSTRUCTION("3d", "{%[x], %[y], %[z], %[z]}", __VA_ARGS__);  \
    else INSTRUCTION("1d", "{%[x]}", __VA_ARGS__);

#define ADDRESS [image] "l"((U64)image), [x] "r"(at.x), [y] "r"(at.y), [z] "r"(at.z)

// Nothing writes a texture while the kernel runs, so a fetch may move or merge with another.
#define TEX(geometry, address, types)                                                        \
    asm("tex." geometry ".v4." types " {%0, %1, %2, %3}, [%[image], %[sampler], " address "];" \
        : "=r"(r), "=r"(g), "=r"(b), "=r"(a)                                                 \
        : ADDRESS, [sampler] "l"((U64)sampler))

#define SUST(geometry, address, unused)                                                    \
    asm volatile("sust.p." geometry ".v4.b32.trap [%[image], " address "], {%0, %1, %2, %3};" \
                 :                                                                         \
                 : "r"(bits.x), "r"(bits.y), "r"(bits.z), "r"(bits.w), ADDRESS             \
                 : "memory")

#define BY_COORDINATE(type)                                                    \
    {                                                                          \
        if constexpr (__is_same(ELEMENT(C), int)) { BY_GEOMETRY(TEX, type ".s32") } \
        else { BY_GEOMETRY(TEX, type ".f32") }                                 \
    }

template <class T, int shape, class Image, class C> T ptx_sample(Image image, SAMPLER sampler, C coordinates) {
    FOUR(int) at = ptx_address<shape>(coordinates);
    int r, g, b, a;
    if constexpr (__is_same(ELEMENT(T), float)) BY_COORDINATE("f32")
    else if constexpr (__is_same(ELEMENT(T), int)) BY_COORDINATE("s32")
    else BY_COORDINATE("u32")
    return BITS(T, (FOUR(int)){r, g, b, a});
}

#define BY_DIMENSIONS(verb, type, first, ...)                                                                       \
    if constexpr (shape == LINE) return __builtin_amdgcn_image_##verb##_1d_v4f32_##type(first, at.x, __VA_ARGS__);  \
    else if constexpr (shape == LINES)                                                                              \
        return __builtin_amdgcn_image_##verb##_1darray_v4f32_##type(first, at.x, at.y, __VA_ARGS__);                \
    else if constexpr (shape == PLANE)                                                                              \
        return __builtin_amdgcn_image_##verb##_2d_v4f32_##type(first, at.x, at.y, __VA_ARGS__);                     \
    else if constexpr (shape == PLANES)                                                                             \
        return __builtin_amdgcn_image_##verb##_2darray_v4f32_##type(first, at.x, at.y, at.z, __VA_ARGS__);          \
    else if constexpr (shape == VOLUME)                                                                             \
        return __builtin_amdgcn_image_##verb##_3d_v4f32_##type(first, at.x, at.y, at.z, __VA_ARGS__);               \
    else buffer_access();

#define ALL_CHANNELS 15
#define STORED texel, ALL_CHANNELS

// Whole coordinates name the middle of a texel, and layers are rounded.
template <int shape, class Image, class C> FOUR(float) amd_sample(Image image, SAMPLER sampler, C coordinates) {
    FOUR(float) at = __builtin_convertvector(padded(coordinates), FOUR(float)), layers = rint(at);
    if constexpr (__is_same(ELEMENT(C), int)) at += 0.5f;
    if constexpr (shape == LINES) at.y = layers.y;
    if constexpr (shape == PLANES) at.z = layers.z;
    BY_DIMENSIONS(sample_lz, f32, ALL_CHANNELS, DESCRIPTOR(image), *(const IN_SPACE(4) FOUR(int) *)sampler, false, 0, 0)
}

template <int shape, class Image> FOUR(float) amd_load(Image image, FOUR(int) at) {
    BY_DIMENSIONS(load, i32, ALL_CHANNELS, DESCRIPTOR(image), 0, 0)
}

template <int shape, class Image> void amd_store(Image image, FOUR(int) at, FOUR(float) texel) {
    BY_DIMENSIONS(store, i32, STORED, DESCRIPTOR(image), 0, 0)
}

ON_IMAGE(class C) R read_image(Image image, SAMPLER sampler, C at) {
    typedef ELEMENT(R) E;
    if (__rcuda_spirv) {
        int operands = LEVEL_OPERAND | (__is_integral(E) ? EXTENSION_OF(E) : 0);
        return narrowed<R>(__spirv_ImageSampleExplicitLod<FOUR(E)>(image, sampler, at, operands, 0.0f));
    } else if (__rcuda_nvptx) {
        return narrowed<R>(ptx_sample<CHANNELS(R), shape>(image, sampler, at));
    } else {
        return narrowed<R>(BITS(CHANNELS(R), amd_sample<shape>(image, sampler, at)));
    }
}

ON_IMAGE(class C) R read_image(Image image, C at) {
    if (__rcuda_spirv) {
        if constexpr (__is_integral(ELEMENT(R))) return __spirv_ImageRead<R>(image, at, EXTENSION_OF(ELEMENT(R)));
        else return __spirv_ImageRead<R>(image, at);
    } else if (__rcuda_nvptx) {
        if constexpr (access == READ_ONLY) return read_image<R, shape, access>(image, (SAMPLER)NEAREST_SAMPLER, at);
        else surface_load();
    } else {
        return narrowed<R>(BITS(CHANNELS(R), amd_load<shape>(image, padded(at))));
    }
}

ON_IMAGE(class C, class T) void write_image(Image image, C position, T texel) {
    if (__rcuda_spirv) {
        if constexpr (__is_integral(ELEMENT(T))) __spirv_ImageWrite<void>(image, position, texel, EXTENSION_OF(ELEMENT(T)));
        else __spirv_ImageWrite<void>(image, position, texel);
    } else if (__rcuda_nvptx) {
        FOUR(int) at = ptx_address<shape>(position), bits = BITS(FOUR(int), channels(texel));
        BY_GEOMETRY(SUST, )
    } else {
        amd_store<shape>(image, padded(position), BITS(FOUR(float), channels(texel)));
    }
}

#define TEXELS(suffix)                                                                                     \
    ON_IMAGE(class... A) R read_image##suffix(Image image, A... rest) {                                    \
        return read_image<R, shape, access>(image, rest...);                                               \
    }                                                                                                      \
    ON_IMAGE(class... A) void write_image##suffix(Image image, A... rest) {                                \
        write_image<R, shape, access>(image, rest...);                                                     \
    }

TEXELS(f) TEXELS(h) TEXELS(i) TEXELS(ui)

// The extents, and then the number of layers.
template <int shape, class Image> auto spirv_size(Image image) {
    if constexpr (shape == BUFFER) return __spirv_ImageQuerySize<int>(image);
    else if constexpr (shape == LINE) return __spirv_ImageQuerySizeLod<int>(image, 0);
    else return __spirv_ImageQuerySizeLod<EXTENDED(int, shape == LINES || shape == PLANE ? 2 : 3)>(image, 0);
}

#define QUERY(name, spirv, amdgcn)                                                            \
    ON_IMAGE() R get_image_##name(Image image) {                                              \
        if (__rcuda_spirv) {                                                                  \
            return spirv;                                                                     \
        } else if (__rcuda_nvptx) {                                                           \
            int answer;                                                                       \
            if constexpr (access == READ_ONLY) asm("txq." #name ".b32 %0, [%1];" : "=r"(answer) : "l"((U64)image)); \
            else asm("suq." #name ".b32 %0, [%1];" : "=r"(answer) : "l"((U64)image));         \
            return answer;                                                                    \
        } else {                                                                              \
            return amdgcn;                                                                    \
        }                                                                                     \
    }

// A descriptor holds the last index of each extent. The run time puts the format and the width after it.
#define LAST_ROW(image) (WORD(image, 2) >> 14 & (__rcuda_gfx >= 12 ? 0xffff : 0x3fff))
#define LAST_SLICE(image) (WORD(image, 4) & 0x1fff)
#define LAST_LAYER(image) (__rcuda_gfx >= 9 ? LAST_SLICE(image) : WORD(image, 5) >> 13 & 0x1fff)

// The format has HSA's numbers. These give each one's place among OpenCL's.
const U8 channel_orders[] = {1, 0, 10, 2, 11, 3, 4, 12, 5, 6, 7, 19, 15, 16, 17, 18, 8, 9, 13, 14};
const U8 channel_types[] = {0, 1, 2, 3, 15, 5, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14};

QUERY(width, first_lane(spirv_size<shape>(image)), WORD(image, 10))
QUERY(height, spirv_size<shape>(image).y, LAST_ROW(image) + 1)
QUERY(depth, spirv_size<shape>(image).z, LAST_SLICE(image) + 1)
QUERY(array_size, spirv_size<shape>(image)[shape == LINES ? 1 : 2], LAST_LAYER(image) + 1)
QUERY(channel_data_type, __spirv_ImageQueryFormat<int>(image) + FIRST_CHANNEL_TYPE,
      channel_types[WORD(image, 8)] + FIRST_CHANNEL_TYPE)
QUERY(channel_order, __spirv_ImageQueryOrder<int>(image) + FIRST_CHANNEL_ORDER,
      channel_orders[WORD(image, 9)] + FIRST_CHANNEL_ORDER)

ON_IMAGE() R get_image_dim(Image image) {
    R extents = {get_image_width<int, shape, access>(image), get_image_height<int, shape, access>(image)};
    if constexpr (shape == VOLUME) extents.z = get_image_depth<int, shape, access>(image);
    return extents;
}

}
