// In SFINAE, a destructor call needs a class or a scalar, and the name of its type.
#include <utility>

template <class T, class U, class = decltype(std::declval<T &>().~U())> constexpr bool destroys(int) { return true; }
template <class T, class U> constexpr bool destroys(long) { return false; }
struct Class {};
enum Enum {};

static_assert(destroys<int, int>(0) && destroys<const int, int>(0) && destroys<int *, int *>(0));
static_assert(destroys<Class, Class>(0) && destroys<Enum, Enum>(0) && destroys<int Class::*, int Class::*>(0));
static_assert(!destroys<int[2], int[2]>(0) && !destroys<Class[2], Class[2]>(0) && !destroys<void(), void()>(0));
static_assert(!destroys<Class, int>(0));

__global__ void test() {}
