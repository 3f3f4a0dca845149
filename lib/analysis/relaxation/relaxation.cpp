#include "relaxation/relaxation.hpp"

#include <algorithm>

namespace satchel::core {

bool Relaxation::hasTravel() const {
    return std::ranges::any_of(actions, [](const RelaxedAction& action) { return !!action.goesTo; });
}

std::vector<Amount> Relaxation::start() const {
    std::vector<Amount> amounts(quantities.size());
    std::ranges::transform(quantities, amounts.begin(), &Quantity::start);
    return amounts;
}

std::vector<QuantityId> Relaxation::allOfKind(QuantityKind kind) const {
    std::vector<QuantityId> found;
    for (std::size_t index = 0; index < quantities.size(); ++index) {
        if (quantities[index].kind == kind) {
            found.emplace_back(index);
        }
    }
    return found;
}

std::vector<std::vector<std::size_t>> Relaxation::producers() const {
    std::vector<std::vector<std::size_t>> byQuantity(quantities.size());
    for (std::size_t index = 0; index < actions.size(); ++index) {
        for (const Gain& gain : actions[index].gains) {
            byQuantity[gain.quantity.index()].push_back(index);
        }
    }
    return byQuantity;
}

std::pair<std::vector<bool>, std::vector<bool>> Relaxation::leadingTo(std::vector<QuantityId> wanted) const {
    std::vector<std::pair<QuantityId, std::size_t>> givers;
    givers.reserve(actions.size());
    for (std::size_t index = 0; index < actions.size(); ++index) {
        for (const Gain& gain : actions[index].gains) {
            givers.emplace_back(gain.quantity, index);
        }
    }
    std::ranges::sort(givers);
    std::vector<bool> isWanted(quantities.size());
    std::vector<bool> isUseful(actions.size());
    while (!wanted.empty()) {
        const QuantityId id = wanted.back();
        wanted.pop_back();
        const Quantity& quantity = (*this)[id];
        if (isWanted[id.index()]) {
            continue;
        }
        isWanted[id.index()] = true;
        wanted.insert(wanted.end(), quantity.members.begin(), quantity.members.end());
        if (quantity.start >= (quantity.isFact() && quantity.kind != QuantityKind::at ? 1 : plenty)) {
            continue;
        }
        for (auto giver = std::ranges::lower_bound(givers, std::pair(id, std::size_t{0}));
             giver != givers.end() && giver->first == id; ++giver) {
            if (const std::size_t index = giver->second; !isUseful[index]) {
                isUseful[index] = true;
                std::ranges::transform(actions[index].needs, std::back_inserter(wanted), &Need::quantity);
            }
        }
    }
    return {isWanted, isUseful};
}

Relaxation Relaxation::cutToGoal() const {
    const auto [isWanted, isUseful] = leadingTo({goal});
    Relaxation cut{{}, {}, {}, unknown, disturbsTheBag};
    std::vector<QuantityId> renumbered(quantities.size());
    for (std::size_t index = 0; index < quantities.size(); ++index) {
        if (isWanted[index] && (quantities[index].isReachable || index == goal.index())) {
            renumbered[index] = QuantityId(cut.quantities.size());
            cut.quantities.push_back(quantities[index]);
        }
    }
    const auto renumber = [&](QuantityId& id) { return id = id ? renumbered[id.index()] : id; };
    for (Quantity& quantity : cut.quantities) {
        std::ranges::for_each(quantity.members, renumber);
        std::erase(quantity.members, QuantityId());
    }
    for (std::size_t index = 0; index < actions.size(); ++index) {
        if (!isUseful[index]) {
            continue;
        }
        RelaxedAction& action = cut.actions.emplace_back(actions[index]);
        std::ranges::for_each(action.needs, renumber, &Need::quantity);
        std::ranges::for_each(action.gains, renumber, &Gain::quantity);
        std::erase_if(action.gains, [](const Gain& gain) { return !gain.quantity; });
        renumber(action.goesTo);
    }
    cut.goal = renumbered[goal.index()];
    return cut;
}

}  // namespace satchel::core
