// cooperative_groups.h, with its reduce.h, scan.h and memcpy_async.h.

#include "macros.inc"

#define MASK __rcuda_lane_mask

// `value` with each of its words replaced by `f` of that word.
template <class T, class F> T __rcuda_each_word(T value, F f) {
    if constexpr (__is_arithmetic(T) && sizeof(T) >= 4) {
        return f(value);
    } else {
        U32 words[(sizeof(T) + 3) / 4] = {};
        __builtin_memcpy(words, &value, sizeof(T));
        UNROLL
        for (U32 &word : words) word = f(word);
        __builtin_memcpy(&value, words, sizeof(T));
        return value;
    }
}

U32 __rcuda_count_lanes(MASK lanes) { return sizeof(MASK) == 4 ? __popc(lanes) : __popcll(lanes); }
MASK __rcuda_first_lanes(U32 count) { return ~(MASK)0 >> (sizeof(MASK) * 8 - count); }
MASK __rcuda_lanes_below() { return ((MASK)1 << __rcuda_lane()) - 1; }

// The lane of the member of `lanes` that has `rank` members below it.
U32 __rcuda_lane_of_rank(MASK lanes, U32 rank) {
    if (rank == 0) return __rcuda_count_lanes(~lanes & (lanes - 1));
    if constexpr (sizeof(MASK) == 4) {
        return __fns(lanes, 0, rank + 1);
    } else {
        U32 low = __popc(lanes);
        return rank < low ? __fns(lanes, 0, rank + 1) : 32 + __fns(lanes >> 32, 0, rank - low + 1);
    }
}

namespace cooperative_groups {

// The block, or some lanes of a warp. The other groups convert to it.
class thread_group {
  protected:
    // No lanes stand for the whole block.
    MASK lanes;

  public:
    explicit thread_group(MASK lanes) : lanes(lanes) {}
    MASK __lanes() const { return lanes; }
    U64 num_threads() const { return lanes ? __rcuda_count_lanes(lanes) : __rcuda_block_threads(); }
    U64 size() const { return num_threads(); }
    U64 thread_rank() const {
        return lanes ? __rcuda_count_lanes(lanes & __rcuda_lanes_below()) : __rcuda_thread_rank();
    }
    void sync() const {
        if (lanes) __syncwarp(lanes);
        else __syncthreads();
    }
};

class thread_block : public thread_group {
  public:
    struct arrival_token {};

    thread_block() : thread_group(0) {}
    static void sync() { __syncthreads(); }
    static arrival_token barrier_arrive() { return {}; }
    static void barrier_wait(arrival_token) { __syncthreads(); }
    static U32 thread_rank() { return __rcuda_thread_rank(); }
    static U32 num_threads() { return __rcuda_block_threads(); }
    static U32 size() { return num_threads(); }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_dim() { return blockDim; }
    static dim3 dim_threads() { return blockDim; }
};

// Wide tiles have shared memory of their own, so this holds nothing.
template <U32 threads = 1024> struct block_tile_memory {};

thread_block this_thread_block() { return {}; }
template <U32 threads> thread_block this_thread_block(block_tile_memory<threads> &) { return {}; }

#define RANK_IN(index, extent) (((U64)index.z * extent.y + index.y) * extent.x + index.x)
#define VOLUME(extent) ((U64)extent.x * extent.y * extent.z)
#define EACH_AXIS(f) dim3(f(x), f(y), f(z))
#define GRID_THREADS(axis) gridDim.axis * blockDim.axis
#define GRID_THREAD(axis) blockIdx.axis * blockDim.axis + threadIdx.axis

class grid_group {
    // A cooperative launch gives the grid a size word and a counter, whose address is in two environment registers.
    static U32 *workspace() {
        U32 high, low;
        asm("mov.u32 %0, %%envreg1; mov.u32 %1, %%envreg2;" : "=r"(high), "=r"(low));
        return (U32 *)((U64)high << 32 | low);
    }

  public:
    static bool is_valid() { return workspace() != nullptr; }
    static U64 num_blocks() { return VOLUME(gridDim); }
    static U64 num_threads() { return num_blocks() * __rcuda_block_threads(); }
    static U64 size() { return num_threads(); }
    static U64 block_rank() { return RANK_IN(blockIdx, gridDim); }
    static U64 thread_rank() { return block_rank() * __rcuda_block_threads() + __rcuda_thread_rank(); }
    static dim3 block_index() { return blockIdx; }
    static dim3 thread_index() { return EACH_AXIS(GRID_THREAD); }
    static dim3 dim_blocks() { return gridDim; }
    static dim3 group_dim() { return gridDim; }
    static dim3 dim_threads() { return EACH_AXIS(GRID_THREADS); }
    static dim3 dim_clusters() { return __clusterGridDimInClusters(); }
    static dim3 cluster_index() { return __clusterIdx(); }
    static U64 num_clusters() { return VOLUME(dim_clusters()); }
    static U64 cluster_rank() { return RANK_IN(cluster_index(), dim_clusters()); }

    // The blocks' additions come to 2^31, so the counter's top bit flips at the last one and the rest is as it was.
    static void sync() {
        if (!is_valid()) __builtin_trap();
        __syncthreads();
        if (__rcuda_thread_rank() == 0) {
            U32 *counter = workspace() + 1;
            U32 share = block_rank() == 0 ? 0x80000001u - (U32)num_blocks() : 1;
            __threadfence();
            U32 before = atomicAdd(counter, share);
            while ((int)(before ^ *(volatile U32 *)counter) >= 0) {}
            __threadfence();
        }
        __syncthreads();
    }
};

grid_group this_grid() { return {}; }

#define CLUSTER_THREADS(axis) __clusterDim().axis * blockDim.axis
#define CLUSTER_THREAD(axis) __clusterRelativeBlockIdx().axis * blockDim.axis + threadIdx.axis

class cluster_group {
  public:
    struct arrival_token {};

    static arrival_token barrier_arrive() { return __cluster_barrier_arrive(), arrival_token(); }
    static void barrier_wait(arrival_token = {}) { __cluster_barrier_wait(); }
    static void sync() { barrier_wait(barrier_arrive()); }
    static U32 block_rank() { return __clusterRelativeBlockRank(); }
    static U32 num_blocks() { return __clusterSizeInBlocks(); }
    static U32 thread_rank() { return block_rank() * __rcuda_block_threads() + __rcuda_thread_rank(); }
    static U32 num_threads() { return num_blocks() * __rcuda_block_threads(); }
    static U32 size() { return num_threads(); }
    static dim3 block_index() { return __clusterRelativeBlockIdx(); }
    static dim3 thread_index() { return EACH_AXIS(CLUSTER_THREAD); }
    static dim3 dim_blocks() { return __clusterDim(); }
    static dim3 dim_threads() { return EACH_AXIS(CLUSTER_THREADS); }
    static U32 query_shared_rank(const void *address) { return __cluster_query_shared_rank(address); }
    template <class T> static T *map_shared_rank(T *address, int rank) {
        return (T *)__cluster_map_shared_rank(address, rank);
    }
};

cluster_group this_cluster() { return {}; }

// What groups within a warp share. `Self::by_rank` renumbers a mask of lanes by their ranks in the group.
template <class Self> class __rcuda_warp_group : public thread_group {
    U32 index, count;
    MASK by_rank(MASK some) const { return static_cast<const Self *>(this)->by_rank(some); }

  public:
    __rcuda_warp_group(MASK lanes, U32 index, U32 count) : thread_group(lanes), index(index), count(count) {}
    U32 meta_group_rank() const { return index; }
    U32 meta_group_size() const { return count; }
    void sync() const { __syncwarp(lanes); }
    int any(int predicate) const { return __ballot_sync(lanes, predicate) & lanes ? 1 : 0; }
    int all(int predicate) const { return !any(!predicate); }
    MASK ballot(int predicate) const { return by_rank(__ballot_sync(lanes, predicate) & lanes); }
    template <class T> MASK match_any(T value) const { return by_rank(__match_any_sync(lanes, value)); }
    template <class T> MASK match_all(T value, int &equal) const {
        return by_rank(__match_all_sync(lanes, value, &equal));
    }
};

class coalesced_group : public __rcuda_warp_group<coalesced_group> {
  public:
    explicit coalesced_group(MASK lanes, U32 index = 0, U32 count = 1)
        : __rcuda_warp_group<coalesced_group>(lanes, index, count) {}
    U32 num_threads() const { return __rcuda_count_lanes(lanes); }
    U32 size() const { return num_threads(); }
    U32 thread_rank() const { return __rcuda_count_lanes(lanes & __rcuda_lanes_below()); }

    MASK by_rank(MASK some) const {
        MASK ranks = 0, rank = 1;
        for (MASK rest = lanes; rest != 0; rest &= rest - 1, rank <<= 1) ranks |= some & rest & -rest ? rank : 0;
        return ranks;
    }

    template <class T> T shfl(T value, U32 rank) const {
        U32 lane = __rcuda_lane_of_rank(lanes, rank == 0 || rank < size() ? rank : rank % size());
        return __rcuda_each_word(value, [&](auto word) { return __shfl_sync(lanes, word, lane); });
    }

    template <class T> T shfl_up(T value, U32 delta) const {
        return shfl(value, thread_rank() >= delta ? thread_rank() - delta : thread_rank());
    }

    template <class T> T shfl_down(T value, U32 delta) const {
        return shfl(value, thread_rank() + delta < size() ? thread_rank() + delta : thread_rank());
    }
};

coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

#define TILE_SHUFFLE(name, Lane)                                                                                 \
    template <class T> T name(T value, Lane lane) const {                                                        \
        MASK members = this->lanes;                                                                              \
        return __rcuda_each_word(value, [=](auto word) { return __##name##_sync(members, word, lane, width); }); \
    }

template <U32 width, class Parent = void, bool is_wide = (width > sizeof(MASK) * 8)>
class thread_block_tile : public __rcuda_warp_group<thread_block_tile<width, Parent>> {
    static_assert(width != 0 && (width & (width - 1)) == 0, "a tile's size must be a power of two");

    typedef __rcuda_warp_group<thread_block_tile> Base;
    static U32 first_lane() { return width == sizeof(MASK) * 8 ? 0 : __rcuda_lane() & -width; }

  public:
    thread_block_tile(U32 index, U32 count) : Base(__rcuda_first_lanes(width) << first_lane(), index, count) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<width, Other> &tile)
        : thread_block_tile(tile.meta_group_rank(), tile.meta_group_size()) {}
    operator coalesced_group() const {
        return coalesced_group(this->lanes, this->meta_group_rank(), this->meta_group_size());
    }

    static constexpr U32 num_threads() { return width; }
    static constexpr U32 size() { return width; }
    static U32 thread_rank() { return __rcuda_thread_rank() & (width - 1); }
    static MASK by_rank(MASK some) { return some >> first_lane(); }
    TILE_SHUFFLE(shfl, int)
    TILE_SHUFFLE(shfl_up, U32)
    TILE_SHUFFLE(shfl_down, U32)
    TILE_SHUFFLE(shfl_xor, U32)
};

// HIP's masks have 64 bits even where a wave has 32 lanes.
#define WARP (sizeof(MASK) == 4 || __rcuda_wave_size == 32 ? 32u : 64u)
#define MOST_THREADS 1024

// A tile keeps its counter when it is converted to a type with another parent.
template <U32 width> U32 *__rcuda_arrivals() {
    SHARED U32 counters[MOST_THREADS / width];
    return counters + __rcuda_thread_rank() / width;
}

// Several warps. They meet at a counter in shared memory, and pass values through a slot for each warp.
template <U32 width, class Parent> class thread_block_tile<width, Parent, true> {
    U32 index, count;

    static U32 *arrivals() { return __rcuda_arrivals<width>(); }

  public:
    template <class Group> static void prepare(const Group &parent) {
        parent.sync();
        if (thread_rank() == 0) *arrivals() = 0;
        parent.sync();
    }

    thread_block_tile(U32 index, U32 count) : index(index), count(count) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<width, Other> &tile)
        : index(tile.meta_group_rank()), count(tile.meta_group_size()) {}
    U32 meta_group_rank() const { return index; }
    U32 meta_group_size() const { return count; }
    static constexpr U32 num_threads() { return width; }
    static constexpr U32 size() { return width; }
    static U32 thread_rank() { return __rcuda_thread_rank() & (width - 1); }

    static void sync() {
        __syncwarp();
        if (__rcuda_lane() == 0) {
            __threadfence_block();
            U32 round = atomicAdd(arrivals(), 1) / (width / WARP);
            while (*(volatile U32 *)arrivals() / (width / WARP) == round) {}
            __threadfence_block();
        }
        __syncwarp();
    }

    // Gives `read` the value of one `lane` of each of the tile's warps.
    template <class T, class Read> static auto __gather(T value, U32 lane, Read read) {
        SHARED ALIGNED(alignof(T)) char slots[MOST_THREADS / WARP][sizeof(T)];
        if (__rcuda_lane() == lane) *(T *)slots[__rcuda_thread_rank() / WARP] = value;
        sync();
        auto result = read((const T *)slots[(__rcuda_thread_rank() & -width) / WARP]);
        sync();
        return result;
    }

    // The combination of the last lanes' values in the first `warps` warps; of the first alone if there are none.
    template <class T, class Combine> static T __fold(T value, U32 warps, Combine combine) {
        return __gather(value, WARP - 1, [&](const T *values) {
            T total = values[0];
            for (U32 i = 1; i < warps; i++) total = combine(total, values[i]);
            return total;
        });
    }

    template <class T> static T shfl(T value, U32 rank) {
        return __gather(value, rank % WARP, [=](const T *values) { return values[rank % width / WARP]; });
    }

    static int any(int predicate) {
        return __fold(thread_block_tile<WARP>(0, 1).any(predicate), width / WARP, [](int a, int b) { return a | b; });
    }
    static int all(int predicate) { return !any(!predicate); }
};

template <U32 width, class Parent> thread_block_tile<width, Parent> tiled_partition(const Parent &parent) {
    if constexpr (width > sizeof(MASK) * 8) thread_block_tile<width, Parent>::prepare(parent);
    return {(U32)parent.thread_rank() / width, ((U32)parent.size() + width - 1) / width};
}

thread_block_tile<1> this_thread() { return {0, 1}; }

coalesced_group tiled_partition(const thread_group &parent, U32 width) {
    U32 rank = parent.thread_rank(), size = parent.size(), first = rank & -width;
    U32 members = size - first < width ? size - first : width;
    MASK lanes = parent.__lanes();
    if (lanes == 0) {
        lanes = __rcuda_first_lanes(members) << (__rcuda_lane() & -width);
    } else {
        U32 low = __rcuda_lane_of_rank(lanes, first), high = __rcuda_lane_of_rank(lanes, first + members - 1);
        lanes &= __rcuda_first_lanes(high - low + 1) << low;
    }
    return coalesced_group(lanes, rank / width, (size + width - 1) / width);
}

template <class Group> coalesced_group binary_partition(const Group &parent, bool side) {
    MASK all = parent.__lanes(), chosen = __ballot_sync(all, side) & all;
    bool is_split = chosen != 0 && chosen != all;
    return coalesced_group(side ? chosen : all & ~chosen, is_split && side, is_split ? 2 : 1);
}

// The groups are ranked by their first lanes.
template <class Group, class Label> coalesced_group labeled_partition(const Group &parent, Label label) {
    MASK all = parent.__lanes(), same = __match_any_sync(all, (U64)label);
    MASK leaders = __ballot_sync(all, (same & __rcuda_lanes_below()) == 0) & all;
    return coalesced_group(same, __rcuda_count_lanes(leaders & ((same & -same) - 1)), __rcuda_count_lanes(leaders));
}

template <class Group> void sync(const Group &group) { group.sync(); }
template <class Group> void synchronize(const Group &group) { group.sync(); }
template <class Group> auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group &group) { return group.size(); }

template <class Group, class F, class... A> void invoke_one(const Group &group, F &&f, A &&...arguments) {
    if (group.thread_rank() == 0) f(static_cast<A &&>(arguments)...);
}

#define COMBINER(name, result) \
    template <class T> struct name { T operator()(T a, T b) const { return result; } };

COMBINER(plus, a + b)
COMBINER(less, b < a ? b : a)
COMBINER(greater, a < b ? b : a)
COMBINER(bit_and, a & b)
COMBINER(bit_or, a | b)
COMBINER(bit_xor, a ^ b)

template <class Group, class T, class Combine = plus<T>>
T inclusive_scan(const Group &group, T value, Combine combine = Combine()) {
    UNROLL
    for (U32 delta = 1; delta < sizeof(MASK) * 8 && delta < group.size(); delta *= 2) {
        T before = group.shfl_up(value, delta);
        if (group.thread_rank() >= delta) value = combine(before, value);
    }
    return value;
}

template <class Group, class T, class Combine = plus<T>>
T exclusive_scan(const Group &group, T value, Combine combine = Combine()) {
    T before = group.shfl_up(cooperative_groups::inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T() : before;
}

#define WIDE_SCAN(name, in_first_lane)                                                                      \
    template <U32 width, class Parent, class T, class Combine = plus<T>>                                    \
    T name(const thread_block_tile<width, Parent, true> &tile, T value, Combine combine = Combine()) {      \
        thread_block_tile<WARP> warp(0, 1);                                                                 \
        U32 earlier = tile.thread_rank() / WARP;                                                            \
        T before = tile.__fold(cooperative_groups::inclusive_scan(warp, value, combine), earlier, combine); \
        T own = cooperative_groups::name(warp, value, combine);                                             \
        return earlier == 0 ? own : warp.thread_rank() == 0 ? in_first_lane : combine(before, own);         \
    }

WIDE_SCAN(inclusive_scan, combine(before, own))
WIDE_SCAN(exclusive_scan, before)

template <U32 width, class Parent, class T, class Combine>
auto reduce(const thread_block_tile<width, Parent, true> &tile, T value, Combine combine) {
    auto of_warp = cooperative_groups::reduce(thread_block_tile<WARP>(0, 1), value, combine);
    return tile.__fold(of_warp, width / WARP, combine);
}

#define REDUCE_IN_HARDWARE(lanes)                                                                     \
    if constexpr (__rcuda_nvptx && __rcuda_arch >= 800 && (__is_same(T, int) || __is_same(T, U32))) { \
        if constexpr (__is_same(Combine, plus<T>)) return __reduce_add_sync(lanes, value);            \
        if constexpr (__is_same(Combine, less<T>)) return __reduce_min_sync(lanes, value);            \
        if constexpr (__is_same(Combine, greater<T>)) return __reduce_max_sync(lanes, value);         \
    }

template <class T, class Combine> T reduce(const coalesced_group &group, T value, Combine combine) {
    REDUCE_IN_HARDWARE(group.__lanes())
    return group.shfl(cooperative_groups::inclusive_scan(group, value, combine), group.size() - 1);
}

template <U32 width, class Parent, class T, class Combine>
auto reduce(const thread_block_tile<width, Parent, false> &tile, T value, Combine combine) {
    decltype(combine(value, value)) total = value;
    REDUCE_IN_HARDWARE(tile.__lanes())
    UNROLL
    for (U32 flip = width / 2; flip != 0; flip /= 2) total = combine(total, tile.shfl_xor(total, flip));
    return total;
}

// The copy is made at once, so waiting for it is waiting for the group.
template <class Group, class T> void memcpy_async(const Group &group, T *to, const T *from, SIZE bytes) {
    typedef typename ::std::conditional<__is_void(T), char, T>::type Element;
    SIZE whole = bytes / sizeof(Element);
    for (SIZE i = group.thread_rank(); i < whole; i += group.size()) ((Element *)to)[i] = ((const Element *)from)[i];
    for (SIZE i = whole * sizeof(Element) + group.thread_rank(); i < bytes; i += group.size())
        ((char *)to)[i] = ((const char *)from)[i];
}

template <class Group, class T>
void memcpy_async(const Group &group, T *to, SIZE room, const T *from, SIZE count) {
    cooperative_groups::memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}

template <class Group> void wait(const Group &group) { group.sync(); }
template <U32 pending, class Group> void wait_prior(const Group &group) { group.sync(); }

}
