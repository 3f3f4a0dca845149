#include "audit/loops/areas.hpp"

#include <algorithm>

#include "rules/components.hpp"
#include "rules/name_lookup.hpp"
#include "worlds/scene_hooks.hpp"

namespace satchel::core {

namespace {

using Links = std::multimap<EntityId, EntityId>;

/// Visits the nodes that can be reached from `start` and are not yet in `seen`, each after those beyond it.
template <class Visit>
void visitInPostOrder(const Links& links, EntityId start, std::set<EntityId>& seen, Visit visit) {
    std::vector<std::pair<EntityId, Links::const_iterator>> path;
    const auto enter = [&](EntityId node) {
        if (seen.insert(node).second) {
            path.emplace_back(node, links.lower_bound(node));
        }
    };
    for (enter(start); !path.empty();) {
        if (auto& [node, link] = path.back(); link != links.end() && link->first == node) {
            enter((link++)->second);
        } else {
            visit(node);
            path.pop_back();
        }
    }
}

}  // namespace

Areas::Areas(const Session& session) : world_(session.world()), player_(session.player()) {
    Links forward;
    Links backward;
    const auto link = [&](EntityId from, EntityId to) {
        if (from && to && world_[to].traits().place) {
            forward.emplace(from, to);
            backward.emplace(to, from);
        }
    };
    for (const EntityId id : world_.entitiesById()) {
        if (world_[id].traits().place) {
            places_.push_back(id);
        }
        for (const auto& [name, exit] : world_[id].traits().place.orEmpty().exits) {
            link(id, world_.findEntity(exit.to));
            placesByDoor_.emplace(world_.findEntity(exit.door), id);
        }
    }
    for (const SceneHook& hook : listHooks(world_)) {
        forEachStepOf(hook, [&](const Step& step, std::string_view doer) {
            if (step.verb->traits.effect != VerbEffect::teleports || step.misreading) {
                return;
            }
            const std::vector<EntityId> moved = entitiesNamedIn(world_, player_, hook, targetOf(step, doer));
            moved_.insert(moved.begin(), moved.end());
            const Argument* to = step.find("to");
            const std::vector<EntityId> named =
                to != nullptr ? entitiesNamedIn(world_, player_, hook, to->text) : std::vector<EntityId>();
            const bool isFixed =
                hook.entity && hook.entity != player_ && !world_[hook.entity].item && !hook.is(Hook::tick);
            for (const EntityId from : !contains(moved, player_) ? std::vector<EntityId>()
                                       : isFixed                 ? placesOf(hook.entity)
                                                                 : places_) {
                for (const EntityId place : named.empty() ? places_ : named) {
                    link(from, place);
                }
            }
        });
    }
    // Kosaraju's algorithm finds the strongly connected components.
    std::vector<EntityId> order;
    std::set<EntityId> seen;
    for (const EntityId place : places_) {
        visitInPostOrder(forward, place, seen, [&](EntityId node) { order.push_back(node); });
    }
    seen.clear();
    for (auto root = order.rbegin(); root != order.rend(); ++root) {
        visitInPostOrder(backward, *root, seen, [&](EntityId node) { areas_[node] = *root; });
    }
}

std::vector<EntityId> Areas::placesOf(EntityId entity) const {
    std::vector<EntityId> places = {standpointFor(world_, entity)};
    for (auto [door, end] = placesByDoor_.equal_range(entity); door != end; ++door) {
        places.push_back(door->second);
    }
    return places;
}

std::optional<std::vector<EntityId>> Areas::placesFor(const Clause& clause) const {
    if (clause.isNegated || (clause.kind != Clause::Kind::at && clause.kind != Clause::Kind::near)) {
        return std::nullopt;
    }
    std::vector<EntityId> places;
    if (clause.kind == Clause::Kind::at) {
        const std::vector<EntityId> named = entitiesCalled(world_, clause.subject, {});
        std::ranges::copy_if(places_, std::back_inserter(places), [&](EntityId place) {
            bool isWithin = false;
            for (EntityId outer = place; outer; outer = placeOf(world_, outer)) {
                isWithin = isWithin || contains(named, outer) ||
                           contains(named, world_.findEntity(world_[outer].traits().place.orEmpty().region));
            }
            return isWithin;
        });
        return places;
    }
    for (const EntityId station : world_.entitiesById()) {
        if (hasTag(world_, station, clause.subject) && (world_[station].item || moved_.contains(station))) {
            return std::nullopt;
        }
        if (hasTag(world_, station, clause.subject)) {
            std::ranges::copy(placesOf(station), std::back_inserter(places));
        }
    }
    // Play may make a thing with the tag, and the player can carry that anywhere.
    const bool mayBeMade = std::ranges::any_of(world_.catalog().items, [&](const ItemDef& item) {
        return item.entity &&
               (contains(item.entity->tags, clause.subject) || !item.entity->components.empty());
    });
    return mayBeMade || places.empty() ? std::nullopt : std::optional(places);
}

std::optional<std::vector<EntityId>> Areas::placesFor(const Deal& deal) const {
    if (places_.empty()) {
        return std::nullopt;
    }
    if (const EntityId entity = deal.party.entity) {
        const bool isAnywhere = entity == player_ || world_[entity].item || moved_.contains(entity) ||
                                (deal.kind == Deal::Kind::wait && deal.needs.empty());
        return isAnywhere ? std::nullopt : std::optional(placesOf(entity));
    }
    if (!deal.recipe || !world_.catalog()[deal.recipe].requirement) {
        return std::nullopt;
    }
    std::vector<EntityId> all;
    for (const std::vector<Clause>& clauses : world_.catalog()[deal.recipe].requirement->form->alternatives) {
        std::optional<std::vector<EntityId>> common;
        for (const Clause& clause : clauses) {
            if (const std::optional<std::vector<EntityId>> places = placesFor(clause)) {
                common = common.value_or(*places);
                std::erase_if(*common, [&](EntityId place) { return !contains(*places, place); });
            }
        }
        if (!common) {
            return std::nullopt;
        }
        all.insert(all.end(), common->begin(), common->end());
    }
    return all;
}

std::vector<std::pair<std::string, Exit>> Areas::wayBetween(EntityId from, EntityId to) const {
    std::map<EntityId, std::pair<EntityId, std::pair<std::string, Exit>>> cameBy = {{from, {}}};
    std::vector<EntityId> open = {from};
    for (std::size_t next = 0; from && next < open.size() && !cameBy.contains(to); ++next) {
        for (const auto& exit : world_[open[next]].traits().place.orEmpty().exits) {
            const EntityId beyond = world_.findEntity(exit.second.to);
            if (beyond && cameBy.try_emplace(beyond, open[next], exit).second) {
                open.push_back(beyond);
            }
        }
    }
    std::vector<std::pair<std::string, Exit>> way;
    for (EntityId place = cameBy.contains(to) ? to : from; place != from; place = cameBy[place].first) {
        way.push_back(cameBy[place].second);
    }
    std::ranges::reverse(way);
    return way;
}

}  // namespace satchel::core
