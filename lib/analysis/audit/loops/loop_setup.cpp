#include "audit/loops/loop_setup.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "language/parser.hpp"
#include "model/name_quoting.hpp"
#include "rules/components.hpp"
#include "rules/name_lookup.hpp"
#include "rules/prices.hpp"
#include "rules/stats.hpp"
#include "session/condition_judge.hpp"

namespace satchel::core {

namespace {

class LoopSetup {
public:
    LoopSetup(Session& session, const LoopPlan& plan, const Areas& areas)
        : session_(session),
          world_(session.world()),
          player_(session.player()),
          plan_(plan),
          areas_(areas),
          stake_(plan.stake) {}

    Words run(bool clearsTheBag) {
        if (clearsTheBag) {
            makeRoom();
        }
        if (!world_[player_].wallet && (stake_.contains({}) || !plan_.gain)) {
            prepare(formatted("attach {} wallet", world_[player_].id));
        }
        if (plan_.home != placeOf(world_, player_)) {
            prepare(formatted("teleport {} to {}", world_[player_].id, world_[plan_.home].id));
        }
        EntityId place = plan_.home;
        for (const LoopPlan::Leg& leg : plan_.legs) {
            openTheWay(std::exchange(place, leg.place ? leg.place : place), leg.place);
            if (leg.deal.recipe) {
                prepareFor(world_.catalog()[leg.deal.recipe]);
            }
            std::ranges::for_each(leg.deal.conditions, [&](const Clause& clause) { makeTrue(clause); });
            prepareParty(leg.deal);
        }
        openTheWay(place, plan_.home);
        for (const auto& [item, count] : stake_) {
            provide(item, count);
        }
        for (const LoopPlan::Leg& leg : plan_.legs) {
            stockUp(leg.deal, leg.times);
        }
        return std::move(steps_);
    }

private:
    /// Runs an author's step, and adds it to the setup if it succeeds.
    bool prepare(const std::string& step) {
        StepLog log;
        Outcome outcome;
        const Mark start = world_.mark();
        try {
            if (Runner(session_, world_, log, false)
                    .runWhole(parseStep(session_.language(), step), outcome, {Role::author, player_}) &&
                outcome.remainder.value_or(0) == 0) {
                steps_.push_back(step);
                return true;
            }
        } catch (const StepError&) {
            // An error is treated like a refusal.
        }
        world_.rollBackTo(start);
        return false;
    }

    void provide(ItemId item, std::int64_t count) {
        const std::int64_t lacking = count - belongingsOf(world_, player_)[item];
        if (lacking > 0) {
            prepare(item ? formatted("add {} {}", asWord(world_[item].id), lacking)
                         : formatted("pay {}", lacking));
        }
    }

    /// Fetches a thing that the player could have carried here.
    void bringHome(EntityId entity) {
        if (plan_.home && placeOf(world_, entity) != plan_.home) {
            prepare(formatted("teleport {} to {}", world_[entity].id, world_[plan_.home].id));
        }
    }

    void unlock(EntityId entity) {
        if (world_[entity].isLocked()) {
            prepare(formatted("set {}.lock.open true", world_[entity].id));
        }
    }

    void setLid(EntityId entity, bool isOpen) {
        if (world_[entity].lid && world_[entity].lid->open != isOpen) {
            prepare(formatted("set {}.container.open {}", world_[entity].id, isOpen));
        }
    }

    void openTheWay(EntityId from, EntityId to) {
        for (const auto& [name, exit] : areas_.wayBetween(from, to ? to : from)) {
            if (const EntityId door = world_.findEntity(exit.door)) {
                unlock(door);
                setLid(door, true);
            }
        }
    }

    void prepareParty(const Deal& deal) {
        using Kind = Deal::Kind;
        const auto isNew = [&](const LoopPlan::Leg& leg) {
            return leg.deal.kind == Kind::unpack && leg.deal.party == deal.party;
        };
        if (deal.party.blueprint && std::ranges::none_of(plan_.legs, isNew)) {
            provide(deal.party.blueprint, 1 + stake_[deal.party.blueprint]);
        }
        const EntityId entity = entityOf(session_, deal.party);
        if (!entity || entity == player_) {
            return;
        }
        if (!areas_.placesFor(deal) && deal.kind != Kind::wait) {
            bringHome(entity);
        }
        if (deal.kind == Kind::setDownAndTake && world_[entity].item.item == deal.item &&
            !world_[entity].heldIn) {
            prepare("take " + world_[entity].id);
        }
        const bool usesItsContainer =
            deal.kind == Kind::setDownAndTake || (deal.kind == Kind::wait && !deal.needs.empty());
        if (deal.kind == Kind::openAndClose || usesItsContainer) {
            unlock(entity);
            setLid(entity, usesItsContainer);
        }
    }

    void makeTrue(const Clause& clause) {
        if (clause.isNegated || session_.isReached({{{clause}}, ""}, player_)) {
            return;
        }
        const auto least =
            static_cast<std::int64_t>(std::clamp(std::ceil(clause.number), 0.0, limits::magnitude)) +
            (clause.comparison == Comparison::greater ? 1 : 0);
        const std::span<const ItemId> items = !clause.countsCopies() ? std::span<const ItemId>()
                                              : clause.tag.empty()
                                                  ? itemsNamedBy(world_, clause)
                                                  : world_.catalog().itemsMatching({.tag = clause.tag});
        const auto isGivenOnTheWay = [&](const LoopPlan::Leg& leg) {
            return std::ranges::any_of(leg.changes,
                                       [&](const auto& change) {
                                           return change.second < 0 &&
                                                  plan_.itemOf(change.first) == items.front();
                                       }) &&
                   !leg.deal.conditions.empty();
        };
        if (!items.empty() && std::ranges::none_of(plan_.legs, isGivenOnTheWay)) {
            provide(items.front(), least + stake_[items.front()]);
            if (clause.kind == Clause::Kind::wearing) {
                prepare("wear " + asWord(world_[items.front()].id));
            }
        } else if (clause.kind == Clause::Kind::coins) {
            provide({}, least + stake_[{}]);
        } else if (clause.kind == Clause::Kind::stat) {
            const double now = statValue(world_, player_, statCalled(world_, player_, clause.subject));
            prepare(formatted("raise {} {}", clause.subject, formatNumber(static_cast<double>(least) - now)));
        } else if (clause.kind == Clause::Kind::near) {
            const std::vector<EntityId> entities = world_.entitiesById();
            const auto station = std::ranges::find_if(entities, [&](EntityId entity) {
                return world_[entity].item && hasTag(world_, entity, clause.subject);
            });
            if (station != entities.end()) {
                bringHome(*station);
            }
        }
    }

    void prepareFor(const Recipe& recipe) {
        for (const Ingredient& tool : recipe.exchange.keeps) {
            // A tool that wears is renewed by the loop itself, so choose one that the loop has.
            const std::span<const ItemId> items = world_.catalog().itemsMatching(tool);
            const auto isInTheLoop = [&](ItemId item) {
                return std::ranges::any_of(plan_.legs, [&](const LoopPlan::Leg& leg) {
                    return leg.deal.item == item ||
                           std::ranges::count(leg.deal.gives, item, &StackRecord::item) > 0;
                });
            };
            if (const auto own = std::ranges::find_if(items, isInTheLoop); !items.empty()) {
                const ItemId item = own != items.end() ? *own : items.front();
                provide(item, tool.count + stake_[item]);
            }
        }
        if (recipe.mustLearn && !contains(world_[player_].recipes.orEmpty(), recipe.id)) {
            const auto teacher = std::ranges::find(world_.catalog().items, recipe.id, &ItemDef::teaches);
            if (teacher != world_.catalog().items.end() && prepare("add " + asWord(teacher->id))) {
                prepare("learn " + asWord(teacher->id));
            }
        }
        if (recipe.requirement) {
            std::ranges::for_each(recipe.requirement->form->alternatives.front(),
                                  [&](const Clause& clause) { makeTrue(clause); });
        }
    }

    void makeRoom() {
        const ContainerId bag = world_[player_].containers().inventory;
        std::int64_t slots = bag ? world_[bag].stackCount() : 0;
        for (const LoopPlan::Leg& leg : plan_.legs) {
            for (const auto& [account, change] : leg.changes) {
                // Allow enough slots for the starting stock and two rounds.
                const ItemId item = plan_.itemOf(account);
                slots += item ? 2 * (std::min<std::int64_t>(std::abs(change), limits::count) * leg.times /
                                         world_[item].maxStack +
                                     1)
                              : 0;
            }
        }
        for (const int index : bag ? world_[bag].filledSlots() : std::vector<int>()) {
            if (world_[world_[SlotRef{bag, index}].item].weight > 0) {
                prepare("remove inventory:" + world_[bag].slotName(index));
            }
        }
        prepare(formatted("resize {}", std::min<std::int64_t>(slots + 1, limits::bagSlots)));
    }

    void stockUp(const Deal& deal, std::int64_t times) {
        const EntityId shop = deal.party.entity;
        if (shop && deal.isFromStock) {
            prepare(formatted("add {} {} to {}", asWord(world_[deal.item].id), times, world_[shop].id));
        }
        if (shop && deal.kind == Deal::Kind::sell && world_[shop].wallet) {
            const Coins lacking = priceOfAll(*offeredPrice(*world_[shop].traits().shop, world_[deal.item]),
                                             static_cast<int>(times)) -
                                  world_[shop].wallet->coins;
            if (lacking > 0) {
                prepare(formatted("pay {} to {}", lacking, world_[shop].id));
            }
        }
    }

    Session& session_;
    World& world_;
    EntityId player_;
    const LoopPlan& plan_;
    const Areas& areas_;
    Census stake_;
    Words steps_;
};

}  // namespace

Words setUpLoop(Session& session, const LoopPlan& plan, const Areas& areas, bool clearsTheBag) {
    return LoopSetup(session, plan, areas).run(clearsTheBag);
}

EntityId entityOf(const Session& session, Party party) {
    const World& world = session.world();
    if (party.entity || !party.blueprint) {
        return world.exists(party.entity) ? party.entity : EntityId();
    }
    std::vector<EntityId> carried;
    listEntitiesWithin(world, session.player(), carried);
    const auto found =
        std::ranges::find(carried, party.blueprint, [&](EntityId id) { return world[id].item.item; });
    return found != carried.end() ? *found : EntityId();
}

}  // namespace satchel::core
