// mma.h: warp matrix operations on NVIDIA's tensor cores.
//
// Each fragment knows the builtins of its own shape and type, and the public functions pass calls on to them.

#include "macros.inc"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;

namespace precision {
struct tf32;
}

enum layout_t { mem_row_major, mem_col_major };

template <class Use, int m, int n, int k, class T, class Layout = void> class fragment;

template <class T, int count> struct ALIGNED(4) __rcuda_fragment {
    typedef T element_type;
    typedef T storage_element_type;
    enum { num_elements = count, num_storage_elements = count };
    T x[count];
};

#define IS_COLUMNS(Layout) (int)__is_same(Layout, col_major)

#define OPERAND(Use, m, n, k, T, Element, count, Register, load)                                                \
    template <class Layout> class fragment<Use, m, n, k, T, Layout> : public __rcuda_fragment<Element, count> { \
      public:                                                                                                   \
        void __load(const Element *from, U32 stride) {                                                          \
            load((Register *)this->x, (const Register *)from, stride, IS_COLUMNS(Layout));                      \
        }                                                                                                       \
    };

#define ACCUMULATOR(m, n, k, T, count, Register, load, store)                                    \
    template <> class fragment<accumulator, m, n, k, T> : public __rcuda_fragment<T, count> {    \
      public:                                                                                    \
        void __load(const T *from, U32 stride, layout_t layout) {                                \
            if (layout == mem_row_major) load((Register *)x, (const Register *)from, stride, 0); \
            else load((Register *)x, (const Register *)from, stride, 1);                         \
        }                                                                                        \
        void __store(T *to, U32 stride, layout_t layout) const {                                 \
            if (layout == mem_row_major) store((Register *)to, (const Register *)x, stride, 0);  \
            else store((Register *)to, (const Register *)x, stride, 1);                          \
        }                                                                                        \
    };

// `call` is the builtin applied to the four fragments.
#define MULTIPLY(m, n, k, T, D, C, call)                                                                  \
    template <class A, class B>                                                                           \
    void mma_sync(fragment<accumulator, m, n, k, D> &d, const fragment<matrix_a, m, n, k, T, A> &a,       \
                  const fragment<matrix_b, m, n, k, T, B> &b, const fragment<accumulator, m, n, k, C> &c, \
                  bool saturate = false) {                                                                \
        call;                                                                                             \
    }

#define CALL(builtin, D, Register, C, saturate)                                                                        \
    builtin((D *)d.x, (const Register *)a.x, (const Register *)b.x, (const C *)c.x, IS_COLUMNS(A) * 2 + IS_COLUMNS(B), \
            saturate)

#define OPERANDS(m, n, k, T, Element, a_count, b_count, Register, prefix, suffix)    \
    OPERAND(matrix_a, m, n, k, T, Element, a_count, Register, prefix##_ld_a##suffix) \
    OPERAND(matrix_b, m, n, k, T, Element, b_count, Register, prefix##_ld_b##suffix)

#define BYTES(m, n, k, T, prefix, type)                                 \
    OPERANDS(m, n, k, T, T, m / 2, n / 2, int, prefix, _##type)         \
    MULTIPLY(m, n, k, T, int, int,                                      \
             if (saturate) CALL(prefix##_mma_##type, int, int, int, 1); \
             else CALL(prefix##_mma_##type, int, int, int, 0))

#define SHAPE(m, n, k, halves, bytes, brains)                                                    \
    ACCUMULATOR(m, n, k, __half, 8, int, halves##_ld_c_f16, halves##_st_c_f16)                   \
    ACCUMULATOR(m, n, k, float, 8, float, halves##_ld_c_f32, halves##_st_c_f32)                  \
    ACCUMULATOR(m, n, k, int, 8, int, bytes##_ld_c, bytes##_st_c_i32)                            \
    OPERANDS(m, n, k, __half, __half, 16, 16, int, halves, )                                     \
    MULTIPLY(m, n, k, __half, __half, __half, CALL(halves##_mma_f16f16, int, int, int, 0))       \
    MULTIPLY(m, n, k, __half, __half, float, CALL(halves##_mma_f16f32, int, int, float, 0))      \
    MULTIPLY(m, n, k, __half, float, __half, CALL(halves##_mma_f32f16, float, int, int, 0))      \
    MULTIPLY(m, n, k, __half, float, float, CALL(halves##_mma_f32f32, float, int, float, 0))     \
    OPERANDS(m, n, k, __nv_bfloat16, __nv_bfloat16, m / 2, n / 2, int, brains, )                 \
    MULTIPLY(m, n, k, __nv_bfloat16, float, float, CALL(brains##_mma_f32, float, int, float, 0)) \
    BYTES(m, n, k, signed char, bytes, s8)                                                       \
    BYTES(m, n, k, U8, bytes, u8)

#define SHAPE_NAMED(m, n, k, name) SHAPE(m, n, k, __hmma_##name, __imma_##name, __mma_bf16_##name)

SHAPE_NAMED(16, 16, 16, m16n16k16)
SHAPE_NAMED(32, 8, 16, m32n8k16)
SHAPE_NAMED(8, 32, 16, m8n32k16)

ACCUMULATOR(16, 16, 8, float, 8, float, __mma_tf32_m16n16k8_ld_c, __mma_m16n16k8_st_c_f32)
OPERANDS(16, 16, 8, precision::tf32, float, 4, 4, int, __mma_tf32_m16n16k8, )
MULTIPLY(16, 16, 8, precision::tf32, float, float, CALL(__mma_tf32_m16n16k8_mma_f32, float, int, float, 0))

ACCUMULATOR(8, 8, 4, double, 2, double, __dmma_m8n8k4_ld_c, __dmma_m8n8k4_st_c_f64)
OPERANDS(8, 8, 4, double, double, 1, 1, double, __dmma_m8n8k4, )
MULTIPLY(8, 8, 4, double, double, double, CALL(__dmma_m8n8k4_mma_f64, double, double, double, 0))

template <class Fragment> void load_matrix_sync(Fragment &f, const typename Fragment::element_type *from, U32 stride) {
    f.__load(from, stride);
}

template <class Fragment>
void load_matrix_sync(Fragment &f, const typename Fragment::element_type *from, U32 stride, layout_t layout) {
    f.__load(from, stride, layout);
}

template <class Fragment>
void store_matrix_sync(typename Fragment::element_type *to, const Fragment &f, U32 stride, layout_t layout) {
    f.__store(to, stride, layout);
}

template <class Fragment> void fill_fragment(Fragment &f, const typename Fragment::element_type &value) {
    UNROLL
    for (int i = 0; i < Fragment::num_elements; i++) f.x[i] = value;
}

float __float_to_tf32(float a) { return BITS(float, __nvvm_f2tf32_rna(a)); }

}
