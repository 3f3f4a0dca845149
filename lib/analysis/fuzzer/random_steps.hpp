#pragma once

#include <random>

#include "session/session.hpp"

namespace satchel::core {

/// Generates legal and illegal steps from the verb table. A seed gives the same steps on every machine.
class RandomSteps {
public:
    /// An author's steps include making and destroying, but no flow verb.
    RandomSteps(std::uint64_t seed, Role role) : random_(seed), role_(role) {}

    std::string next(Session& session);
    std::size_t below(std::size_t limit) { return limit == 0 ? 0 : random_() % limit; }

private:
    template <class Range>
    const auto& oneOf(const Range& range) {
        return *std::next(std::begin(range), static_cast<std::ptrdiff_t>(below(std::size(range))));
    }

    std::string likelyStep(Session& session);
    std::string anyStep(const Session& session);
    std::string wordFor(const Session& session, const Verb& verb, std::string_view placeholder);
    std::string anyItem(const World& world);
    std::string anySlot(const Session& session, bool prefersFilled);
    std::string anyComponent(const World& world);
    ContainerId anyContainer(const Session& session);

    std::mt19937_64 random_;
    Role role_;
    std::vector<EntityId> entities_;
};

}  // namespace satchel::core
