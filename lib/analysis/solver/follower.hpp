#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "session/session.hpp"
#include "solver/focus.hpp"

#include <optional>

namespace satchel::core {

/// A step of a plan that was made for an easier game.
struct Intent {
    /// Its `item` stands for any stack of that, and its `count` for so many copies in all. A drop without an
    /// item is of anything that is of no use.
    Move move = {};
    std::vector<ItemId> preferred = {};
    /// For a hit: as many as that takes. For a lid: it is to be closed.
    bool isFinal = false;
    /// In place of the move.
    std::string text = {};
};

std::vector<Intent> intentsOf(const Relaxation& relaxation, std::span<const PlannedAction> plan);

/// What a follower needs to search for a way round a step that is refused.
struct Detours {
    const Survey& survey;
    const Focus& focus;
    /// The states that one detour may take.
    std::size_t states;
};

enum class Fidelity : std::uint8_t {
    /// It takes whole stacks and names no ingredients, which reads better and mostly works.
    plain,
    exact
};

struct Following {
    std::function<bool()> isDone;
    Fidelity fidelity = Fidelity::exact;
    const Detours* detours = nullptr;
    std::function<void(const Intent&)> afterEach = [](const Intent& /*intent*/) {};
};

/// Plays the intents by the real rules, and gives the steps if it is then done. It leaves the world as it
/// was.
std::optional<Words> follow(Session& session, EntityId actor, std::span<const Intent> intents,
                            const Following& how, Budget& budget);

}  // namespace satchel::core
