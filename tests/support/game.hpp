#pragma once

#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.hpp"

namespace satchel::core {

class Session;

/// For GoogleTest's messages.
std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace satchel::core

namespace satchel::test {

using core::Value;

Value yaml(const std::string& text);

/// A world made from a few lines of YAML, and driven by steps as text. Each step also gets the checks that
/// hold for all: a refusal has a message and changes nothing, and the state stays sound. Its header is light,
/// so that tests compile quickly.
class Game {
public:
    /// Includes are relative to fixtures/. Throws if the scene or the save does not load.
    explicit Game(const std::string& scene, const Value& save = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    /// The step's result. Text that starts with `{` is a step in JSON form.
    Value ask(const std::string& step);
    Value askAsPlayer(const std::string& step);

    /// Runs each line; every one must be done. Gives the last result.
    Value run(const std::string& lines);
    /// `ok`, `refused CODE` or `error CODE`.
    std::string outcome(const std::string& step);
    std::string outcomeAsPlayer(const std::string& step);
    /// The value of a question, which must be done.
    Value value(const std::string& question);

    /// A part of the dump's entities, such as `hero/health/current`; null if it is not there.
    Value at(const std::string& path);
    /// A container's stacks on one line, as text output has them: `0: potion ×3, 2: sword ×1`, or
    /// `s1: gem ×5 at 0,0`. `container` is `inventory`, `equipment` or a section.
    std::string stacks(const std::string& entity = "hero", const std::string& container = "inventory");
    /// The loot piles, by id: `loot-1: potion ×2`.
    std::string loot();

    /// As a JSON document, which is also a scene for another Game.
    std::string snapshot();
    const std::vector<std::string>& warnings() const { return warnings_; }
    core::Session& session() { return *session_; }

private:
    Value askAs(const std::string& step, bool isPlayer);

    std::vector<std::string> warnings_;
    std::unique_ptr<core::Session> session_;
};

/// The message with which a scene fails to load, whose lines start with `scene.yaml:LINE:COLUMN:`; empty if
/// it loads.
std::string loadError(const std::string& scene, const Value& save = {});

}  // namespace satchel::test
