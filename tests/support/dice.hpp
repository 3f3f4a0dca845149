#pragma once

#include <random>

#include "base/text.hpp"
#include "serialization/yaml.hpp"

namespace satchel::test {

using core::Value;
using core::Words;

/// A seed gives the same throws on every machine.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : random_(seed) {}

    int between(int least, int most) {
        return least + static_cast<int>(random_() % static_cast<std::uint64_t>(most - least + 1));
    }
    bool oneIn(int times) { return between(1, times) == 1; }
    std::string pick(const Words& choices) {
        return choices[static_cast<std::size_t>(between(0, static_cast<int>(choices.size()) - 1))];
    }
    /// Returns a comma and one of the choices once in so many times, and otherwise an empty text.
    std::string sometimes(int times, const Words& choices) {
        return oneIn(times) ? ", " + pick(choices) : "";
    }

    /// Each of `extras` joins `always` half of the time. All are a YAML map's entries, without the braces.
    Value keys(const std::string& always, const Words& extras = {}) {
        Value map = core::parseYaml('{' + always + '}');
        for (const std::string& extra : extras) {
            if (oneIn(2)) {
                map.addAll(core::parseYaml('{' + extra + '}'));
            }
        }
        return map;
    }

    Value stacks(const Words& items, int most) {
        Value list = Value::list();
        for (int count = between(0, most); count > 0; --count) {
            list.push(pick(items));
        }
        return list;
    }

private:
    std::mt19937_64 random_;
};

}  // namespace satchel::test
