#include "relaxation/reachability_graph.hpp"

#include <algorithm>

namespace satchel::core {

ReachabilityGraph::ReachabilityGraph(std::size_t items) : held_(items) {
    constexpr std::size_t usualCount = 256;
    made_.quantities.reserve(usualCount);
    made_.actions.reserve(usualCount);
    waiting_.reserve(usualCount);
}

std::pair<QuantityId, bool> ReachabilityGraph::intern(QuantityKind kind, EntityId entity, ItemId item,
                                                      std::uint32_t number) {
    QuantityId& id = kind == QuantityKind::held ? held_[item.index()] : ids_[{kind, entity, item, number}];
    return id ? std::pair(id, false) : std::pair(id = append({kind, entity, item, number}), true);
}

QuantityId ReachabilityGraph::append(Quantity quantity) {
    made_.quantities.push_back(std::move(quantity));
    waiting_.push_back({std::pmr::vector<std::size_t>(&arena_), std::pmr::vector<QuantityId>(&arena_),
                        std::pmr::vector<QuantityId>(&arena_)});
    return QuantityId(waiting_.size() - 1);
}

QuantityId ReachabilityGraph::find(QuantityKind kind, EntityId entity, ItemId item) const {
    if (kind == QuantityKind::held) {
        return held_[item.index()];
    }
    const auto found = ids_.find({kind, entity, item, 0});
    return found != ids_.end() ? found->second : QuantityId();
}

void ReachabilityGraph::reach(QuantityId id) {
    if (!std::exchange((*this)[id].isReachable, true)) {
        reached_.push_back(id);
    }
}

void ReachabilityGraph::startWith(QuantityId id, Amount amount) {
    if (amount > 0) {
        (*this)[id].start = (*this)[id].isFact() ? 1 : sumOf((*this)[id].start, amount);
        reach(id);
    }
}

void ReachabilityGraph::addMember(QuantityId sum, QuantityId member) {
    if (contains(waiting_[member.index()].sums, sum)) {
        return;
    }
    (*this)[sum].members.push_back(member);
    waiting_[member.index()].sums.push_back(sum);
    if ((*this)[member].isReachable) {
        reach(sum);
    }
}

void ReachabilityGraph::imply(QuantityId given, QuantityId implied) {
    waiting_[given.index()].implied.push_back(implied);
    if ((*this)[given].isReachable) {
        reach(implied);
    }
}

void ReachabilityGraph::add(RelaxedAction action) {
    std::size_t unmet = 0;
    for (const Need& need : action.needs) {
        if (!(*this)[need.quantity].isReachable) {
            waiting_[need.quantity.index()].actions.push_back(unmet_.size());
            ++unmet;
        }
    }
    for (std::size_t index = 0; unmet == 0 && index < action.gains.size(); ++index) {
        reach(action.gains[index].quantity);
    }
    unmet_.push_back(unmet);
    made_.actions.push_back(std::move(action));
}

std::vector<QuantityId> ReachabilityGraph::spread() {
    // The loop uses an index because `reach` appends to `reached_` while the loop runs.
    for (std::size_t next = 0; next < reached_.size(); ++next) {
        const QuantityDependents& waiting = waiting_[reached_[next].index()];
        for (const QuantityId sum : waiting.sums) {
            reach(sum);
        }
        for (const QuantityId implied : waiting.implied) {
            reach(implied);
        }
        for (const std::size_t index : waiting.actions) {
            if (--unmet_[index] == 0) {
                for (const Gain& gain : made_.actions[index].gains) {
                    reach(gain.quantity);
                }
            }
        }
    }
    return std::exchange(reached_, {});
}

Relaxation ReachabilityGraph::take() {
    std::vector<RelaxedAction> all = std::exchange(made_.actions, {});
    made_.actions.reserve(all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (unmet_[index] > 0) {
            continue;
        }
        std::vector<Gain>& gains = made_.actions.emplace_back(std::move(all[index])).gains;
        for (std::size_t gain = 0, count = gains.size(); gain < count; ++gain) {
            for (const QuantityId implied : waiting_[gains[gain].quantity.index()].implied) {
                gains.push_back({implied});
            }
        }
    }
    return std::move(made_);
}

}  // namespace satchel::core
