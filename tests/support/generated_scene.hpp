#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace satchel::test {

struct SceneRecipe {
    std::uint64_t seed = 1;
    /// Whether saves may leave things out, by `save.include` and `persist`.
    bool hasPartialSaves = false;
    /// Picks what lies where no player can ever see it, and nothing else.
    std::uint64_t secret = 0;
};

/// A small scene that crosses the engine's features at random. A seed gives the same one on every machine.
core::Value generateScene(const SceneRecipe& recipe);

struct Patch {
    core::Value scene;
    /// A scene with the same items, and with only the entities that the patch adds.
    core::Value additions;
};

enum class Patching : std::uint8_t { addsOnly, alsoShrinks };

/// The scene as a later version of its game might have it. It removes no item, so a save must lose nothing.
Patch generatePatch(const core::Value& scene, std::uint64_t seed, Patching patching);

/// The scene as a careless edit might leave it: some ids are mistyped, and some entities, sections, wallets
/// and starting contents are removed.
core::Value generateMistakes(const core::Value& scene, std::uint64_t seed);

/// The seeds from 1 to `usual`, or those that SATCHEL_SEEDS names as FIRST-LAST.
std::vector<std::uint64_t> seeds(std::uint64_t usual);

}  // namespace satchel::test
