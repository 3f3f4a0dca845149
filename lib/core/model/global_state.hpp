#pragma once

#include <cstdint>

#include "base/shared_map.hpp"
#include "model/declaration.hpp"
#include "model/loot_table.hpp"
#include "model/units.hpp"

namespace satchel::core {

/// The declared state that belongs to no entity.
struct GlobalState {
    Millis time{0};
    std::int64_t nextEntityNumber = 1;
    /// The roll counts of despawned entities, by id, so that an entity that is spawned again continues its
    /// count.
    SharedMap<RollCounts> pastRolls = {};

    bool operator==(const GlobalState&) const = default;

    static constexpr void declare(auto& field) {
        field("time", &GlobalState::time, kind::Seconds{}, Analysis::models, "A snapshot's clock.",
              {.state = State(Visibility::everyone, SavePart::world)});
        field("nextEntity", &GlobalState::nextEntityNumber, kind::Whole{1}, Analysis::models,
              "A snapshot's entity counter.", {.state = State(Visibility::nobody, SavePart::world)});
        field("pastRolls", &GlobalState::pastRolls, kind::Map<kind::Identifier, kind::RollCounts>{},
              Analysis::models, "The rolls of entities that are no more.",
              {.state = State(Visibility::nobody, SavePart::world)});
    }
};

static_assert(declaresAllItsState<GlobalState>([](std::string_view /*key*/, SavePart part) {
                  return part == SavePart::world;
              }),
              "Give the field {.state = State(VISIBILITY, SavePart::world)}.");

}  // namespace satchel::core
