// As in nvcc, a size or an alignment that depends on no parameter is mangled as its value.
template <unsigned long> struct Bytes {};
struct Three { int a[3]; };

template <int N> __global__ void known(Bytes<N * sizeof(Three) + alignof(Three)>) {}
template <class T> __global__ void dependent(Bytes<sizeof(T) * sizeof(int)>) {}
template __global__ void known<1>(Bytes<16>);
template __global__ void dependent<char>(Bytes<4>);
// CHECK-DAG: .entry _Z5knownILi1EEv5BytesIXplmlT_Lm12ELm4EEE(
// CHECK-DAG: .entry _Z9dependentIcEv5BytesIXmlstT_Lm4EEE(
