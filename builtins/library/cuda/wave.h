// Warps on hardware other than NVIDIA's, whose waves may be wider than a warp.
//
// A wave is cut into warps of `Wave::warp_size()` lanes, and no operation reaches outside the caller's warp. All
// hardware access goes through `Wave`, so a test can run this logic on a wave made of shared memory.

#include "../macros.inc"

struct __rcuda_hardware_wave {
    static U32 warp_size() { return warpSize; }
    static U32 lane() { return __builtin_wave_lane(); }
    static U32 read(U32 value, U32 lane) { return __builtin_wave_read(value, lane); }
    static U64 ballot(bool predicate) { return __builtin_wave_ballot(predicate); }
};

template <class Wave> struct __rcuda_warp_on {
    static U32 lane() { return Wave::lane() & (Wave::warp_size() - 1); }
    static U32 first() { return Wave::lane() & -Wave::warp_size(); }
    static U64 everyone() { return ~0ull >> (64 - Wave::warp_size()); }
    static U64 ballot(bool predicate) { return Wave::ballot(predicate) >> first() & everyone(); }

    static U32 idx(U32 value, U32 source, U32 width) {
        return Wave::read(value, (Wave::lane() & -width) | (source & (width - 1)));
    }

    static U32 up(U32 value, U32 delta, U32 width) {
        U32 self = Wave::lane();
        delta &= Wave::warp_size() - 1;
        return Wave::read(value, (self & (width - 1)) >= delta ? self - delta : self);
    }

    static U32 down(U32 value, U32 delta, U32 width) {
        U32 self = Wave::lane();
        delta &= Wave::warp_size() - 1;
        return Wave::read(value, (self & (width - 1)) + delta < width ? self + delta : self);
    }

    // A lane may read from an earlier group of `width` lanes, but not from a later one.
    static U32 bfly(U32 value, U32 flip, U32 width) {
        U32 self = Wave::lane(), source = self ^ (flip & (Wave::warp_size() - 1));
        return Wave::read(value, source <= (self | (width - 1)) ? source : self);
    }

    static U64 match(U64 members, U32 value) {
        U64 equal = 0;
        for (U32 i = 0; i < Wave::warp_size(); i++) equal |= (U64)(Wave::read(value, first() + i) == value) << i;
        return equal & members;
    }

    template <class T, class Combine> static T reduce(U64 members, T value, Combine combine) {
        if (members == everyone()) {
            for (U32 flip = Wave::warp_size() / 2; flip != 0; flip /= 2)
                value = combine(value, (T)Wave::read(value, Wave::lane() ^ flip));
            return value;
        }
        T total = value;
        for (U64 rest = members; rest != 0; rest &= rest - 1) {
            U32 i = __builtin_ctzll(rest);
            T other = Wave::read(value, first() + i);
            if (i != lane()) total = combine(total, other);
        }
        return total;
    }
};

using __rcuda_warp = __rcuda_warp_on<__rcuda_hardware_wave>;
