#include <benchmark/benchmark.h>

#include <cstdlib>
#include <map>
#include <random>
#include <satchel/satchel.hpp>

namespace {

std::size_t& allocations() {
    static std::size_t count = 0;
    return count;
}

void require(bool isSo) {
    if (!isSo) {
        throw std::logic_error("a step of the benchmark failed");
    }
}

/// Split to an empty slot, merge back, move to an empty slot, count: on each of the 17 stacks in turn.
class Mix {
public:
    static constexpr int stepsInRound = 4;

    explicit Mix(satchel::World& world) : world_(world) {}

    template <class AfterStep>
    void playRound(AfterStep afterStep) {
        const int index = round_++ % stacks;
        int& slot = slots_.at(static_cast<std::size_t>(index));
        const int other = (slot + stacks + 1) % (2 * stacks + 2);
        require(world_.splitStack("hero", slot, 8, spare).ok);
        afterStep();
        require(world_.moveStack("hero", spare, slot).ok);
        afterStep();
        require(world_.moveStack("hero", slot, other).ok);
        afterStep();
        require(world_.countItem("hero", items.at(static_cast<std::size_t>(index) % items.size())) > 0);
        afterStep();
        slot = other;
    }

private:
    static constexpr int stacks = 17;
    static constexpr int spare = 35;
    static constexpr std::array<std::string_view, 6> items = {"stone", "dirt",  "sand",
                                                              "coal",  "stick", "torch"};

    satchel::World& world_;
    std::array<int, stacks> slots_ = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    int round_ = 0;
};

template <class AfterStep>
void measureMix(benchmark::State& state, satchel::World& world, AfterStep afterStep) {
    Mix mix(world);
    // Until the journal has reached its full size.
    for (int round = 0; round < 2000; ++round) {
        mix.playRound(afterStep);
    }
    const std::size_t before = allocations();
    while (state.KeepRunningBatch(Mix::stepsInRound)) {
        mix.playRound(afterStep);
    }
    const auto made = static_cast<double>(allocations() - before);
    state.counters["allocations"] = benchmark::Counter(made, benchmark::Counter::kAvgIterations);
}

void mix(benchmark::State& state) {
    satchel::World world = satchel::World::load("tests/bench/mix.yaml");
    measureMix(state, world, [] {});
}

void mixWithTree(benchmark::State& state) {
    satchel::World world = satchel::World::load("tests/bench/mix.yaml");
    measureMix(state, world, [&] { benchmark::DoNotOptimize(world.aiTree()); });
}

void mixWithHash(benchmark::State& state) {
    std::string scene = R"({"include": ["tests/bench/mix.yaml"], "entities": {)";
    for (std::int64_t number = 1; number < state.range(0); ++number) {
        scene += (number > 1 ? ",\"pile" : "\"pile") + std::to_string(number) + R"(": {"loot": "stone"})";
    }
    satchel::World world = satchel::World::parse(scene + "}}");
    measureMix(state, world, [&] { benchmark::DoNotOptimize(world.hash()); });
}

void explore(benchmark::State& state) {
    constexpr int stepsInEpisode = 50;
    satchel::World world = satchel::World::load("tests/bench/kitchen.yaml");
    const satchel::Step reset("reset");
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same walk each time.
    std::vector<std::string> actions = world.actions();
    double listed = 0;
    for (int step = 1; state.KeepRunning(); ++step) {
        require(world.play(satchel::Step(actions[random() % actions.size()])).ok);
        if (step % stepsInEpisode == 0) {
            world.run(reset);
        }
        benchmark::DoNotOptimize(world.aiTree());
        actions = world.actions();
        listed += static_cast<double>(actions.size());
    }
    state.counters["actions"] = benchmark::Counter(listed, benchmark::Counter::kAvgIterations);
}

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-no-malloc,cppcoreguidelines-owning-memory): these count the allocations.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations();
    return std::malloc(size);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(cppcoreguidelines-no-malloc,cppcoreguidelines-owning-memory)

BENCHMARK(mix);
BENCHMARK(mixWithTree);
BENCHMARK(mixWithHash)->Arg(1'000)->Arg(100'000);
BENCHMARK(explore);
BENCHMARK_MAIN();
