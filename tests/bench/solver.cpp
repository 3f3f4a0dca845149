// Solves each task of a file of JSON lines, {bag, target, length}, on a catalog, and replays each plan as a
// player.

#include <ctime>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <satchel/satchel.hpp>

namespace {

using nlohmann::json;
using satchel::Step;

/// `found` or `impossible` if that answer is right, else `unknown` or `wrong`.
std::string judge(satchel::World& world, const json& task) {
    world.run(Step("reset"));
    for (const json& stack : task["bag"]) {
        world.addItem("hero", stack["item"].get<std::string>(), stack["count"]);
    }
    const std::string target = task["target"];
    const json answer = json::parse(world.run(Step("solve has " + target)).value);
    bool isRight = answer["status"] == (task["length"].is_null() ? "impossible" : "found");
    for (const json& step : answer["plan"]) {
        isRight = isRight && world.play(Step(step.get<std::string>())).ok;
    }
    if (answer["status"] == "found") {
        isRight = isRight && answer["plan"].size() == task["length"] && world.hasItem("hero", target);
    }
    return isRight || answer["status"] == "unknown" ? answer["status"] : "wrong";
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::ifstream tasks(arguments.size() == 2 ? arguments[1] : "");
    if (!tasks) {
        std::cerr << "usage: satchel-bench-solver CATALOG TASKS\n";
        return 2;
    }
    const json scene = {{"include", {arguments[0]}},
                        {"entities", {{"hero", {{"inventory", {{"slots", 36}}}}}}}};
    satchel::World world = satchel::World::parse(scene.dump());
    std::map<std::string, int> tally;
    for (std::string line; std::getline(tasks, line);) {
        ++tally[judge(world, json::parse(line))];
    }
    std::cout << tally["found"] << " shortest plans, " << tally["impossible"] << " proved impossible, "
              << tally["unknown"] << " unknown, " << tally["wrong"] << " wrong, in "
              << static_cast<double>(std::clock()) / CLOCKS_PER_SEC << " s of CPU for the whole process\n";
    return tally["unknown"] + tally["wrong"] == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
