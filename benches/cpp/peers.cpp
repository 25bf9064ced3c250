// Minimal C++20 coroutine types on the workloads of ../workloads, with the same command line and output.
//
// Frames come from malloc, or with -DPOOLED from thread-local free lists.
#include <sched.h>

#include <chrono>
#include <coroutine>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <string>
#include <utility>
#include <vector>

namespace {

using u64 = std::uint64_t;
using Handle = std::coroutine_handle<>;

#ifdef __clang__
#define COMPILER "clang"
#else
#define COMPILER "gcc"
#endif

#ifdef POOLED
constexpr auto PEER = "cpp-pooled-" COMPILER;
struct Allocation {
  static constexpr std::size_t GRAIN = 16, CLASSES = 64;
  static inline thread_local void* free_lists[CLASSES] = {};
  static void* operator new(std::size_t size) {
    std::size_t c = (size + GRAIN - 1) / GRAIN;
    if (c >= CLASSES || !free_lists[c]) return ::operator new(c * GRAIN);
    return std::exchange(free_lists[c], *static_cast<void**>(free_lists[c]));
  }
  static void operator delete(void* frame, std::size_t size) {
    std::size_t c = (size + GRAIN - 1) / GRAIN;
    if (c >= CLASSES) return ::operator delete(frame);
    *static_cast<void**>(frame) = std::exchange(free_lists[c], frame);
  }
};
#else
constexpr auto PEER = "cpp-malloc-" COMPILER;
struct Allocation {};
#endif

template <class T> T black_box(T value) {
  asm volatile("" : : "r"(&value) : "memory");
  return value;
}

// ---- Coroutine types ----

struct Promise : Allocation {
  u64 value;
  std::suspend_always initial_suspend() noexcept { return {}; }
  void unhandled_exception() noexcept { std::abort(); }
};

template <class P> struct Owner {
  using promise_type = P;
  std::coroutine_handle<P> handle;
  Owner(P& promise) : handle(handle.from_promise(promise)) {}
  Owner(Owner&& other) noexcept : handle(std::exchange(other.handle, {})) {}
  ~Owner() {
    if (handle) handle.destroy();
  }
};

struct TransferTo : std::suspend_always {
  Handle next;
  Handle await_suspend(Handle) noexcept { return next; }
};

struct GeneratorPromise : Promise {
  Owner<GeneratorPromise> get_return_object() { return *this; }
  std::suspend_always yield_value(u64 item) noexcept { return value = item, std::suspend_always{}; }
  std::suspend_always final_suspend() noexcept { return {}; }
  void return_void() noexcept {}
};
using Generator = Owner<GeneratorPromise>;

// The consumer resumes the innermost frame directly; `co_yield child` transfers to the child.
struct RecursivePromise : Promise {
  RecursivePromise *root = this, *parent = nullptr, *leaf = this;
  Handle self() { return std::coroutine_handle<RecursivePromise>::from_promise(*this); }
  Owner<RecursivePromise> get_return_object() { return *this; }
  std::suspend_always yield_value(u64 item) noexcept { return root->value = item, std::suspend_always{}; }
  TransferTo yield_value(Owner<RecursivePromise>&& child) noexcept {
    auto& nested = child.handle.promise();
    nested.root = root, nested.parent = this, root->leaf = &nested;
    return {{}, child.handle};
  }
  TransferTo final_suspend() noexcept {
    root->leaf = parent;
    return {{}, parent ? parent->self() : std::noop_coroutine()};
  }
  void return_void() noexcept {}
};
using Recursive = Owner<RecursivePromise>;

struct TaskPromise : Promise {
  Handle waiter = std::noop_coroutine();
  Owner<TaskPromise> get_return_object() { return *this; }
  TransferTo final_suspend() noexcept { return {{}, waiter}; }
  void return_value(u64 result) noexcept { value = result; }
};
using Task = Owner<TaskPromise>;

auto operator co_await(Task&& task) {
  struct Call : std::suspend_always {
    std::coroutine_handle<TaskPromise> callee;
    Handle await_suspend(Handle caller) noexcept { return callee.promise().waiter = caller, callee; }
    u64 await_resume() noexcept { return callee.promise().value; }
  };
  return Call{{}, task.handle};
}

// The trivial executor: one slot.
Handle parked;
struct Park : std::suspend_always {
  void await_suspend(Handle self) noexcept { parked = self; }
};
u64 spin(Task task) {
  for (parked = task.handle; parked;) std::exchange(parked, {}).resume();
  return task.handle.promise().value;
}

// The deque executor: no wakers, no cancellation, no I/O.
std::deque<Handle> ready;
struct Yield : std::suspend_always {
  void await_suspend(Handle self) { ready.push_back(self); }
};
u64 spawn_join(u64 count, Task (*make)(u64)) {
  std::vector<Task> tasks;
  tasks.reserve(count);
  for (u64 i = 0; i < count; i++) ready.push_back(tasks.emplace_back(make(i)).handle);
  while (!ready.empty()) {
    Handle next = ready.front();
    ready.pop_front();
    next.resume();
  }
  u64 total = 0;
  for (Task& task : tasks) total += task.handle.promise().value;
  return total;
}

// ---- Workloads ----

constexpr u64 SEED = 0x9E3779B97F4A7C15, ITEMS = 10'000'000, CREATES = 1'000'000, NODES = 1 << 20, RESUMES = 100'000;

constexpr u64 sum_below(u64 n) { return n * (n - 1) / 2; }

u64 step(u64 x) { return x ^= x << 13, x ^= x >> 7, x ^ (x << 17); }

u64 plain_sum(u64 x, u64 n) {
  u64 total = 0;
  while (n--) total += x = step(x);
  return total;
}

Generator xorshift(u64 x, u64 n) {
  for (u64 i = 0; i < n; i++) co_yield x = step(x);
}

[[gnu::noinline]] Generator erased(u64 x, u64 n) { return black_box(xorshift(black_box(x), black_box(n))); }

[[gnu::always_inline]] inline u64 sum(const Generator& items, u64 pulls = -1) {
  u64 total = 0;
  for (auto h = items.handle; pulls-- && (h.resume(), !h.done());) total += h.promise().value;
  return total;
}

struct Node {
  u64 value;
  const Node *left, *right;
};

const Node* tree(u64 low, u64 high) {
  if (low >= high) return nullptr;
  u64 value = low + (high - low) / 2;
  const Node *left = tree(low, value), *right = tree(value + 1, high);
  return new Node{value, left, right};
}

Recursive walk(const Node* node) {
  if (node->left) co_yield walk(node->left);
  co_yield node->value;
  if (node->right) co_yield walk(node->right);
}

u64 count_in_order(Recursive items) {
  auto& root = items.handle.promise();
  u64 seen = 0;
  while (root.leaf->self().resume(), root.leaf)
    if (root.value != seen++) std::abort();
  return seen;
}

Task fib(u64 n) {
  if (n < 2) co_return n;
  u64 a = co_await fib(n - 1);
  co_return a + co_await fib(n - 2);
}

Task chain(u64 depth) {
  if (depth > 1) co_return co_await chain(depth - 1) + 1;
  u64 resumes = 0;
  for (; resumes < RESUMES; resumes++) co_await Park{};
  co_return resumes + 1;
}

Task trivial(u64 i) { co_return black_box(i); }

Task switcher(u64 i) {
  for (int turn = 0; turn < 1000; turn++) co_await Yield{};
  co_return i;
}

// ---- Harness ----

// The workload to run, or nothing to list them all.
std::string selected;

void pin() {
  cpu_set_t here{};
  CPU_SET(sched_getcpu(), &here);
  if (sched_setaffinity(0, sizeof here, &here)) std::abort();
}

[[gnu::noinline]] void measure(const std::string& workload, u64 ops, u64 want, auto run) {
  using Clock = std::chrono::steady_clock;
  if (selected.empty()) std::printf("%s\t%s\n", workload.c_str(), PEER);
  if (selected != workload) return;
  pin();
  std::printf("%s\t", workload.c_str());
  auto enough = Clock::now() + std::chrono::milliseconds(200);
  for (int round = 0; round < 3 || (round < 25 && Clock::now() < enough); round++) {
    auto start = Clock::now();
    u64 got = black_box(run());
    double elapsed = std::chrono::duration<double, std::nano>(Clock::now() - start).count();
    if (got != want) std::abort();
    std::printf("%f ", elapsed / ops);
  }
  std::puts("");
}

u64 for_each_seed(auto run) {
  u64 total = 0;
  for (u64 i = 0; i < CREATES; i++) total += run(SEED + i);
  return total;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) selected = argv[1];
  u64 stream = plain_sum(SEED, ITEMS), fours = for_each_seed([](u64 x) { return plain_sum(x, 4); });
  measure("gen_static", ITEMS, stream, [] { return sum(xorshift(black_box(SEED), black_box(ITEMS))); });
  measure("gen_erased", ITEMS, stream, [] { return sum(erased(SEED, ITEMS)); });
  measure("gen_create", CREATES, fours, [] { return for_each_seed([](u64 x) { return sum(erased(x, ITEMS), 4); }); });
  measure("gen_create_drained", CREATES, fours, [] { return for_each_seed([](u64 x) { return sum(erased(x, 4)); }); });
  const Node* root = selected == "gen_tree" ? tree(0, NODES) : nullptr;
  measure("gen_tree", NODES, NODES, [=] { return count_in_order(black_box(walk(black_box(root)))); });
  measure("call", 635'621, 196'418, [] { return spin(black_box(fib(black_box(27)))); });
  for (u64 depth : {1, 10, 100, 1000})
    measure("deep_resume/" + std::to_string(depth), RESUMES, RESUMES + depth,
            [=] { return spin(black_box(chain(black_box(depth)))); });
  measure("spawn", 100'000, sum_below(100'000), [] { return spawn_join(100'000, trivial); });
  measure("spawn_warm", 100'000, 1000 * sum_below(100), [] {
    u64 total = 0;
    for (int wave = 0; wave < 1000; wave++) total += spawn_join(100, trivial);
    return total;
  });
  measure("switch", 1'000'000, sum_below(1000), [] { return spawn_join(1000, switcher); });
}
