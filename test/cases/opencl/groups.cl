// What work-items do together. The work-group is not a whole number of sub-groups.
// RUN: -std=CL3.0
#include "check.h"

kernel void collectives(void) {
  int id = get_local_linear_id(), lane = get_sub_group_local_id(), size = get_sub_group_size();
  CHECK_THAT(get_num_sub_groups() == 3 && get_sub_group_id() == id / 32 && size == (id < 64 ? 32 : 6));
  CHECK_THAT(get_global_linear_id() == get_global_id(1) * 20 + get_global_id(0) && get_global_size(HIDE(3)) == 1);
  CHECK_THAT(work_group_reduce_add(id) == 69 * 35 && work_group_scan_inclusive_add(1L << 40) == (id + 1L) << 40);
  CHECK_THAT(work_group_scan_exclusive_max(id) == (id ? id - 1 : INT_MIN) && work_group_reduce_min(id + 0.5) == 0.5);
  CHECK_THAT(work_group_broadcast(id, 3, 5) == 53 && work_group_any(id == 69) && !work_group_all(id));
  CHECK_THAT(sub_group_reduce_add(1u) == size && sub_group_scan_exclusive_min(1.0f) == (lane ? 1 : INFINITY));
  CHECK_THAT(sub_group_broadcast(id, 2) == id - lane + 2 && sub_group_shuffle_xor((char)lane, 1) == (lane ^ 1));
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
}
// LAUNCH: collectives<<<2, 10x7>>>()

kernel void copies(global int *data) {
  local int tile[5];
  event_t event = async_work_group_strided_copy(tile, data, 5, 2, 0);
  wait_group_events(1, &event);
  event = async_work_group_copy(data, tile, 5, 0);
  wait_group_events(1, &event);
}
// BUFFER: data = i32[0..10]
// LAUNCH: copies<<<1, 3>>>(data)
// EXPECT: data = [0, 2, 4, 6, 8, 5]

kernel void atomics(global atomic_int *counts, global atomic_flag *flag) {
  local atomic_uint seen;
  if (get_local_id(0) == 0) atomic_init(&seen, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  atomic_fetch_or_explicit(&seen, 1u << get_local_id(0), memory_order_relaxed, memory_scope_work_group);
  atomic_fetch_min(counts, -(int)get_local_id(0));
  int old = atomic_load_explicit(counts + 1, memory_order_acquire);
  while (!atomic_compare_exchange_weak(counts + 1, &old, old + 2)) {}
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (!atomic_flag_test_and_set(flag)) atomic_fetch_add(counts + 2, atomic_load(&seen));
}
// BUFFER: counts = i32[0 * 3]
// BUFFER: flag = i32[0]
// LAUNCH: atomics<<<1, 8>>>(counts, flag)
// EXPECT: counts = [-7, 16, 255]

kernel void print(void) {
  CHECK_THAT(printf("%s %v2hlx %.1v3hlf %v2hhd 100%%\n", "lanes", (int2)(10, 11), (float3)(1, 2, 3), (char2)(-1)) == 0);
}
// LAUNCH: print<<<1, 1>>>()
// EXPECT: printed "lanes a,b 1.0,2.0,3.0 -1,-1 100%\n"
