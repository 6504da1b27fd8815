// <vector> and <memory>, for host code only.
//
// They give expressions their types, from which launches deduce template arguments. A body only names what the real
// function would call of its element, since that may launch a kernel. No device code can call them.

#include "macros.inc"

#define HOST __attribute__((host))
#define CONSTRUCT(T) (void)new T(FORWARD(A, args)...)

namespace __gnu_cxx {

template <class P, class Container> struct __normal_iterator {
    P __at;
    HOST decltype(*P()) operator*() const;
    HOST decltype(*P()) operator[](long) const;
    HOST P operator->() const;
    HOST __normal_iterator &operator++();
    HOST __normal_iterator operator++(int);
    HOST __normal_iterator operator+(long) const;
    HOST __normal_iterator operator-(long) const;
    HOST long operator-(const __normal_iterator &) const;
    HOST bool operator==(const __normal_iterator &) const;
    HOST bool operator!=(const __normal_iterator &) const;
};

}

namespace std {

template <class T> struct allocator { typedef T value_type; };
template <class T> struct default_delete {};

#define ACCESSORS(qualifier, Iterator)            \
    HOST qualifier T &operator[](SIZE) qualifier; \
    HOST qualifier T &at(SIZE) qualifier;         \
    HOST qualifier T &front() qualifier;          \
    HOST qualifier T &back() qualifier;           \
    HOST qualifier T *data() qualifier;           \
    HOST Iterator begin() qualifier;              \
    HOST Iterator end() qualifier;

template <class T, class Allocator = allocator<T>> struct vector {
    typedef T value_type;
    typedef SIZE size_type;
    typedef T &reference;
    typedef const T &const_reference;
    typedef __gnu_cxx::__normal_iterator<T *, vector> iterator;
    typedef __gnu_cxx::__normal_iterator<const T *, vector> const_iterator;

    HOST vector();
    HOST explicit vector(SIZE) { (void)new T(); }
    HOST vector(SIZE, const T &value) { (void)new T(value); }
    HOST vector(initializer_list<T>);
    template <class I, class = decltype(*declval<I>())> HOST vector(I, I);
    HOST vector(const vector &other) { (void)new T(other[0]); }
    HOST vector(vector &&);
    HOST ~vector() { delete __ends[0]; }
    HOST vector &operator=(const vector &other) { return *__ends[0] = other[0], *this; }
    HOST vector &operator=(vector &&);

    ACCESSORS(, iterator)
    ACCESSORS(const, const_iterator)
    HOST SIZE size() const;
    HOST bool empty() const;
    HOST void resize(SIZE) { (void)new T(); }
    HOST void resize(SIZE, const T &value) { (void)new T(value); }
    HOST void push_back(const T &value) { (void)new T(value); }
    HOST void push_back(T &&value) { (void)new T(FORWARD(T, value)); }
    template <class... A> HOST T &emplace_back(A &&...args) { return CONSTRUCT(T), back(); }

private:
    T *__ends[3];
};

#define POINTER(name, words)                                 \
    typedef remove_extent_t<T> element_type;                 \
    HOST name();                                             \
    HOST name(decltype(nullptr));                            \
    template <class... A> HOST explicit name(element_type *, A...); \
    HOST name(name &&);                                      \
    HOST ~name() { delete get(); }                           \
    HOST name &operator=(name &&);                           \
    HOST element_type *get() const;                          \
    HOST element_type *operator->() const;                   \
    HOST add_lvalue_reference_t<element_type> operator*() const;      \
    HOST add_lvalue_reference_t<element_type> operator[](SIZE) const; \
    HOST explicit operator bool() const;                     \
    HOST void reset(element_type * = nullptr);               \
    void *__words[words];

template <class T, class Deleter = default_delete<T>> struct unique_ptr {
    POINTER(unique_ptr, is_empty_v<Deleter> ? 1 : 1 + (sizeof(Deleter) + 7) / 8)
    template <class U> HOST unique_ptr(unique_ptr<U> &&);
    HOST element_type *release();
};

template <class T> struct shared_ptr {
    POINTER(shared_ptr, 2)
    HOST shared_ptr(const shared_ptr &);
    template <class U> HOST shared_ptr(const shared_ptr<U> &);
    HOST shared_ptr &operator=(const shared_ptr &);
};

#define MAKE(kind)                                                               \
    template <class T, class... A> HOST kind##_ptr<T> make_##kind(A &&...args) { \
        if constexpr (is_array_v<T>) (void)new remove_extent_t<T>();             \
        else CONSTRUCT(T);                                                       \
        return {};                                                               \
    }

MAKE(unique)
MAKE(shared)

}
