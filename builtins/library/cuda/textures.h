// Texture and surface objects, on NVIDIA's hardware.

#include "../macros.inc"

// A texel comes as four 32-bit channels, whatever T keeps of them.
template <class T, class Channel, int count> T __rcuda_from_channels(Channel x, Channel y, Channel z, Channel w) {
    if constexpr (count == 1) return T{x};
    else if constexpr (count == 2) return T{x, y};
    else return T{x, y, z, w};
}

template <class T> auto __rcuda_first_channel(const T &texel) {
    if constexpr (__is_class(T)) return texel.x;
    else return texel;
}

#define FETCH_AS(Wide, constraint, type, instruction, geometry, address, ...)                                 \
    {                                                                                                         \
        Wide c[4];                                                                                            \
        asm volatile(instruction ".v4." type geometry " {%0, %1, %2, %3}, [%4, " address ";"                  \
                     : "=" constraint(c[0]), "=" constraint(c[1]), "=" constraint(c[2]), "=" constraint(c[3]) \
                     : "l"(texture), __VA_ARGS__);                                                            \
        return __rcuda_from_channels<T, Channel, sizeof(T) / sizeof(Channel)>(c[0], c[1], c[2], c[3]);        \
    }

#define FETCH(...)                                                                        \
    {                                                                                     \
        typedef decltype(__rcuda_first_channel(T())) Channel;                             \
        if constexpr (__is_same(Channel, float)) FETCH_AS(float, "f", "f32", __VA_ARGS__) \
        else if constexpr (__is_signed(Channel)) FETCH_AS(int, "r", "s32", __VA_ARGS__)   \
        else FETCH_AS(U32, "r", "u32", __VA_ARGS__)                                       \
    }

#define ALSO_BY_POINTER(name, parameters, arguments)                                         \
    template <class T> void name(T *texel, cudaTextureObject_t texture, UNWRAP parameters) { \
        *texel = name<T>(texture, UNWRAP arguments);                                         \
    }

// `address` is the rest of the instruction after the texture, whose operands are numbered from %5.
#define TEXTURE(name, parameters, arguments, instruction, coordinates, address, ...) \
    template <class T> T name(cudaTextureObject_t texture, UNWRAP parameters)        \
        FETCH(instruction, "." coordinates, address, __VA_ARGS__)                    \
    ALSO_BY_POINTER(name, parameters, arguments)

// The plain, level and gradient forms. Operands are named, since each form has more after the coordinates.
#define SAMPLED(name, geometry, parameters, arguments, address, operands, Gradient, gradients, ...)        \
    TEXTURE(name, parameters, arguments, "tex." geometry, "f32", address "]", UNWRAP operands)             \
    TEXTURE(name##Lod, (UNWRAP parameters, float level), (UNWRAP arguments, level), "tex.level." geometry, \
            "f32", address "], %[level]", UNWRAP operands, [level] "f"(level))                             \
    TEXTURE(name##Grad, (UNWRAP parameters, Gradient dx, Gradient dy), (UNWRAP arguments, dx, dy),         \
            "tex.grad." geometry, "f32", address "], " gradients, UNWRAP operands, __VA_ARGS__)

#define GRADIENTS_1 float, "{%[a]}, {%[d]}", [a] "f"(dx), [d] "f"(dy)
#define GRADIENTS_2 float2, "{%[a], %[b]}, {%[d], %[e]}", [a] "f"(dx.x), [b] "f"(dx.y), [d] "f"(dy.x), [e] "f"(dy.y)
#define GRADIENTS_3                                                                             \
    float4, "{%[a], %[b], %[c], %[c]}, {%[d], %[e], %[f], %[f]}", [a] "f"(dx.x), [b] "f"(dx.y), \
    [c] "f"(dx.z), [d] "f"(dy.x), [e] "f"(dy.y), [f] "f"(dy.z)
#define GEOMETRY(...) SAMPLED(__VA_ARGS__)

TEXTURE(tex1Dfetch, (int x), (x), "tex.1d", "s32", "{%5}]", "r"(x))
GEOMETRY(tex1D, "1d", (float x), (x), "{%5}", ("f"(x)), GRADIENTS_1)
GEOMETRY(tex2D, "2d", (float x, float y), (x, y), "{%5, %6}", ("f"(x), "f"(y)), GRADIENTS_2)
GEOMETRY(tex3D, "3d", (float x, float y, float z), (x, y, z), "{%5, %6, %7, %7}", ("f"(x), "f"(y), "f"(z)), GRADIENTS_3)
GEOMETRY(texCubemap, "cube", (float x, float y, float z), (x, y, z), "{%5, %6, %7, %7}", ("f"(x), "f"(y), "f"(z)),
         GRADIENTS_3)
GEOMETRY(tex1DLayered, "a1d", (float x, int layer), (x, layer), "{%5, %6}", ("r"(layer), "f"(x)), GRADIENTS_1)
GEOMETRY(tex2DLayered, "a2d", (float x, float y, int layer), (x, y, layer), "{%5, %6, %7, %7}",
         ("r"(layer), "f"(x), "f"(y)), GRADIENTS_2)
GEOMETRY(texCubemapLayered, "acube", (float x, float y, float z, int layer), (x, y, z, layer), "{%5, %6, %7, %8}",
         ("r"(layer), "f"(x), "f"(y), "f"(z)), GRADIENTS_3)

#define GATHER(letter) FETCH("tld4." letter ".2d", ".f32", "{%5, %6}]", "f"(x), "f"(y))

template <class T> T tex2Dgather(cudaTextureObject_t texture, float x, float y, int channel = 0) {
    if (channel == 0) GATHER("r")
    else if (channel == 1) GATHER("g")
    else if (channel == 2) GATHER("b")
    else GATHER("a")
}

template <class T> void tex2Dgather(T *texel, cudaTextureObject_t texture, float x, float y, int channel = 0) {
    *texel = tex2Dgather<T>(texture, x, y, channel);
}

// A surface access only moves bytes, so T's size picks the instruction. Each size has its own type of register.
#define BY_SIZE(access, ...)                                                                                   \
    if constexpr (sizeof(T) == 1) access(U8, U16, ".b8", "{%[a]}", ONE_REGISTER, __VA_ARGS__)                  \
    else if constexpr (sizeof(T) == 2) access(U16, U16, ".b16", "{%[a]}", ONE_REGISTER, __VA_ARGS__)           \
    else if constexpr (sizeof(T) == 4) access(U32, U32, ".b32", "{%[a]}", ONE_WORD, __VA_ARGS__)               \
    else if constexpr (sizeof(T) == 8) access(uint2, uint2, ".v2.b32", "{%[a], %[b]}", TWO_WORDS, __VA_ARGS__) \
    else access(uint4, uint4, ".v4.b32", "{%[a], %[b], %[c], %[d]}", FOUR_WORDS, __VA_ARGS__)

#define ONE_REGISTER(how) [a] how "h"(v)
#define ONE_WORD(how) [a] how "r"(v)
#define TWO_WORDS(how) [a] how "r"(v.x), [b] how "r"(v.y)
#define FOUR_WORDS(how) TWO_WORDS(how), [c] how "r"(v.z), [d] how "r"(v.w)

#define BY_MODE(before, after, ...)                                                           \
    if (mode == cudaBoundaryModeZero) asm volatile(before ".zero " after __VA_ARGS__);        \
    else if (mode == cudaBoundaryModeClamp) asm volatile(before ".clamp " after __VA_ARGS__); \
    else asm volatile(before ".trap " after __VA_ARGS__);

#define READ(Bytes, Registers, type, registers, operands, geometry, address, ...)  \
    {                                                                              \
        Registers v;                                                               \
        BY_MODE("suld.b." geometry type, registers ", [%[surface], " address "];", \
                : operands("=") : [surface] "l"(surface), __VA_ARGS__ : "memory")  \
        return BITS(T, (Bytes)v);                                                  \
    }

#define WRITE(Bytes, Registers, type, registers, operands, geometry, address, ...)    \
    {                                                                                 \
        Registers v = BITS(Bytes, texel);                                             \
        BY_MODE("sust.b." geometry type, "[%[surface], " address "], " registers ";", \
                :: operands(""), [surface] "l"(surface), __VA_ARGS__ : "memory")      \
    }

#define MODE cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap

#define SURFACE(name, parameters, arguments, ...)                                                        \
    template <class T> T name##read(cudaSurfaceObject_t surface, UNWRAP parameters, MODE) {              \
        BY_SIZE(READ, __VA_ARGS__)                                                                       \
    }                                                                                                    \
    template <class T> void name##read(T *texel, cudaSurfaceObject_t surface, UNWRAP parameters, MODE) { \
        *texel = name##read<T>(surface, UNWRAP arguments, mode);                                         \
    }                                                                                                    \
    template <class T> void name##write(T texel, cudaSurfaceObject_t surface, UNWRAP parameters, MODE) { \
        BY_SIZE(WRITE, __VA_ARGS__)                                                                      \
    }

#define AT(name) [name] "r"(name)
#define LAYERED_2D(name)                                                                                             \
    SURFACE(name, (int x, int y, int layer), (x, y, layer), "a2d", "{%[layer], %[x], %[y], %[y]}", AT(layer), AT(x), \
            AT(y))

SURFACE(surf1D, (int x), (x), "1d", "{%[x]}", AT(x))
SURFACE(surf2D, (int x, int y), (x, y), "2d", "{%[x], %[y]}", AT(x), AT(y))
SURFACE(surf3D, (int x, int y, int z), (x, y, z), "3d", "{%[x], %[y], %[z], %[z]}", AT(x), AT(y), AT(z))
SURFACE(surf1DLayered, (int x, int layer), (x, layer), "a1d", "{%[layer], %[x]}", AT(layer), AT(x))
LAYERED_2D(surf2DLayered)
LAYERED_2D(surfCubemap)
LAYERED_2D(surfCubemapLayered)
