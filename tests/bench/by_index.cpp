// by_index SCENE STEPS: takes random steps by index in a scene with a goal, each with its exact mask and its
// observation.
#include <iostream>

#include "api/product.hpp"
#include "base/keyed_dice.hpp"
#include "batch/batch.hpp"
#include "environment/task_opener.hpp"

namespace {

using namespace satchel::core;  // NOLINT(google-build-using-namespace)

void walk(const char* scene, int steps) {
    const auto loader = makeSharedLoader();
    Batch batch({TaskOpener(loader, loader->read(scene)).open(Value::map()).session()}, 1, 1);
    std::vector<float> observation(batch.observationNames().size());
    const std::size_t actions = batch.actionNames().size();
    const auto flags = std::make_unique<bool[]>(actions + 3);
    double reward = 0;
    std::int64_t task = 0;
    const Batch::Frame frame{observation,
                             {flags.get(), actions},
                             {&reward, 1},
                             {&flags[actions], 1},
                             {&flags[actions + 1], 1},
                             {&flags[actions + 2], 1},
                             {&task, 1}};
    batch.reset(std::array{Batch::Restart{}}, frame);

    KeyedDice dice("the same walk each time");
    std::size_t listed = 0;
    for (int step = 0; step < steps; ++step) {
        // Not `wait` and `give-up`, which come first.
        std::vector<std::int64_t> legal;
        for (std::size_t action = 2; action < actions; ++action) {
            if (flags[action]) {
                legal.push_back(static_cast<std::int64_t>(action));
            }
        }
        listed += legal.size();
        batch.step(std::array{legal.empty() ? 0 : dice.pick(legal)}, frame);
    }
    std::cout << static_cast<double>(listed) / steps << " legal actions of " << actions << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    if (arguments.size() != 3) {
        std::cerr << "usage: satchel-bench-by-index SCENE STEPS\n";
        return 2;
    }
    walk(arguments[1], std::stoi(arguments[2]));
}
