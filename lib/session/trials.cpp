#include "session/trials.hpp"

#include <algorithm>

#include "model/display_names.hpp"
#include "moves/phrasing.hpp"
#include "rules/arranging.hpp"
#include "rules/care.hpp"
#include "rules/crafting.hpp"
#include "rules/ground.hpp"
#include "rules/looting.hpp"
#include "rules/move_split_merge.hpp"
#include "rules/reach.hpp"
#include "rules/things.hpp"
#include "rules/using.hpp"

namespace satchel::core {
namespace {

bool applyRule(Runner& runner, Act& act, const Move& move, std::span<const ItemId> preferred) {
    using Kind = Move::Kind;
    switch (move.kind) {
        case Kind::use:
            return useStack(act, move.stack, move.entity);
        case Kind::wear:
            return equipStack(act, move.stack);
        case Kind::unequip:
            return unequipStack(act, move.stack);
        case Kind::drop:
            return dropStack(act, move.stack);
        case Kind::take:
            return move.entity ? takeEntity(act, move.entity) : takeStack(act, move.stack);
        case Kind::put:
            return putStack(act, move.stack, move.entity,
                            Containers(act.world[move.entity].containers().pickup));
        case Kind::open:
        case Kind::close:
            return setOpen(act, move.entity, move.kind == Kind::open);
        case Kind::go:
            return goThrough(act, foldCase(move.exit));
        case Kind::hit:
            return hitEntity(act, move.entity);
        case Kind::craft:
            return craft(act, {move.recipe, 1, preferred, runner.meetsRequirement(move.recipe, act.actor())});
        case Kind::learn:
            return learnFrom(act, move.stack);
        case Kind::salvage:
            return salvageStack(act, move.stack);
        case Kind::identify:
            return identifyStack(act, move.stack);
        case Kind::socket:
            return socketGem(act, move.stack, move.host);
        case Kind::unsocket:
            return unsocketGem(act, move.stack);
        case Kind::select:
            return selectSlot(act, move.stack.container,
                              move.stack.index < 0 ? std::nullopt : std::optional(move.stack.index));
    }
    return false;
}

/// Leaves out only what plainly cannot apply, such as wearing what has no `equip`; the rules judge the rest.
class Candidates {
public:
    Candidates(const World& world, EntityId actor, const std::function<bool(const Move&)>& attempt)
        : world_(world), actor_(actor), attempt_(attempt), storage_(world[actor].storage) {
        own_.reserve(16);
        inReach_.reserve(16);
        collect(storage_.orEmpty().carried, own_);
        carriedCount_ = own_.size();
        collect(std::span(&storage_.orEmpty().equipment, storage_.orEmpty().equipment ? 1 : 0), own_);
        listThingsInView(world, actor, inReach_);
        if (const EntityId place = placeOf(world, actor)) {
            inReach_.insert(inReach_.begin(), place);
        }
        std::erase_if(inReach_,
                      [&](EntityId thing) { return !perceives(world, actor, thing, Sense::touch); });
    }

    void offerAll() {
        offerUses();
        offerEach(std::span(own_).first(carriedCount_), {Kind::wear},
                  [](const ItemDef& item, const Stack& /*stack*/) { return bool(item.equip); });
        Stacks worn;
        collect(storage_.orEmpty().worn, worn);
        offerEach(worn, {Kind::unequip}, anyStack);
        offerEach(own_, {Kind::drop}, anyStack);
        offerTaking();
        offerThings();
        offerRecipes();
        offerCare();
        offerSelections();
    }

private:
    using Kind = Move::Kind;
    using Stacks = std::vector<std::pair<SlotRef, Stack>>;

    static bool anyStack(const ItemDef& /*item*/, const Stack& /*stack*/) { return true; }

    void collect(std::span<const ContainerId> containers, Stacks& stacks) const {
        for (const ContainerId container : containers) {
            world_.forEachStack(container, [&](int index, const Stack& stack) {
                stacks.emplace_back(SlotRef{container, index}, stack);
            });
        }
    }

    template <class Applies>
    void offerEach(std::span<const Stacks::value_type> stacks, Move move, Applies applies) {
        KindSet served;
        for (const auto& [slot, stack] : stacks) {
            move.stack = slot;
            if (applies(world_[stack.item], stack) && !served.contains(stack) && attempt_(move)) {
                served.insert(stack);
            }
        }
    }

    void offerUses() {
        offerEach(own_, {Kind::use}, [](const ItemDef& item, const Stack& /*stack*/) {
            return item.use || !item.hooks.empty();
        });
        const auto offerTo = [&](EntityId target) {
            if (world_[target].traits().target || world_[target].isLocked()) {
                offerEach(own_, {Kind::use, {}, target}, [&](const ItemDef& item, const Stack& /*stack*/) {
                    return accepts(world_[target], item);
                });
            }
        };
        std::for_each(inReach_.begin(), inReach_.end(), offerTo);
        offerTo(actor_);
    }

    bool isOpen(ContainerId container) const {
        return barrierTo(world_, actor_, container, Sense::touch) == Code::none;
    }

    void offerTaking() {
        Stacks held;
        for (const EntityId thing : inReach_) {
            if (!world_[thing].heldIn && (world_[thing].loot || world_[thing].item)) {
                attempt_({.kind = Kind::take, .entity = thing});
            }
            held.clear();
            const Storage& storage = world_[thing].containers();
            if (!storage.carried.empty() && isOpen(storage.carried.front())) {
                collect(storage.carried, held);
            }
            if (storage.equipment && isOpen(storage.equipment)) {
                collect(std::span(&storage.equipment, 1), held);
            }
            offerEach(held, {Kind::take}, anyStack);
        }
        for (const EntityId thing : inReach_) {
            if (const Order& pickup = world_[thing].containers().pickup;
                !pickup.empty() && isOpen(pickup.front())) {
                offerEach(own_, {Kind::put, {}, thing}, anyStack);
            }
        }
    }

    void offerThings() {
        for (const EntityId thing : inReach_) {
            if (world_[thing].lid) {
                attempt_({.kind = world_[thing].lid->open ? Kind::close : Kind::open, .entity = thing});
            }
        }
        if (const EntityId place = world_[actor_].at) {
            const Shared<Place> here = world_[place].traits().place;
            for (const auto& exit : here.orEmpty().exits) {
                attempt_({.kind = Kind::go, .exit = exit.first});
            }
        }
        for (const EntityId thing : inReach_) {
            if (world_[thing].isAlive()) {
                attempt_({.kind = Kind::hit, .entity = thing});
            }
        }
    }

    void offerRecipes() {
        if (world_.catalog().recipes.empty()) {
            return;
        }
        std::vector<ItemId> items;
        std::transform(own_.begin(), own_.end(), std::back_inserter(items),
                       [](const auto& own) { return own.second.item; });
        const auto isAtHand = [&](const Ingredient& input) {
            return std::any_of(own_.begin(), own_.end(), [&](const auto& own) {
                return input.matches(own.second.item, world_[own.second.item]);
            });
        };
        for (const RecipeId recipe : world_.catalog().recipesOpenedBy(items)) {
            if (const auto& inputs = world_.catalog()[recipe].inputs;
                std::all_of(inputs.begin(), inputs.end(), isAtHand)) {
                attempt_({.kind = Kind::craft, .recipe = recipe});
            }
        }
    }

    void offerCare() {
        offerEach(own_, {Kind::learn},
                  [](const ItemDef& item, const Stack& /*stack*/) { return !item.teaches.empty(); });
        offerEach(own_, {Kind::salvage},
                  [](const ItemDef& item, const Stack& /*stack*/) { return !item.salvage.empty(); });
        offerEach(own_, {Kind::identify}, [&](const ItemDef& item, const Stack& stack) {
            return isUnidentified(item, world_[stack.data]);
        });
        KindSet hosts;
        for (const auto& [slot, host] : own_) {
            if (world_[host.item].sockets && !hosts.contains(host)) {
                hosts.insert(host);
                offerEach(own_, {.kind = Kind::socket, .host = slot},
                          [](const ItemDef& item, const Stack& /*stack*/) { return bool(item.gem); });
            }
        }
        offerEach(own_, {Kind::unsocket}, [&](const ItemDef& /*item*/, const Stack& stack) {
            return stack.data && !world_[stack.data]->sockets.empty();
        });
    }

    void offerSelections() {
        for (const ContainerId container : storage_.orEmpty().carried) {
            if (world_[container].hasSelection) {
                Stacks held;
                collect(std::span(&container, 1), held);
                offerEach(held, {Kind::select}, anyStack);
                attempt_({Kind::select, {container, -1}});
            }
        }
    }

    const World& world_;
    EntityId actor_;
    const std::function<bool(const Move&)>& attempt_;
    Shared<Storage> storage_;
    /// Carried, then worn.
    Stacks own_;
    std::size_t carriedCount_ = 0;
    std::vector<EntityId> inReach_;
};

}  // namespace

bool Trials::play(const Move& move, std::span<const ItemId> preferred) {
    outcome_.clear();
    log_.clear({});
    Runner runner(session_, world_, log_, false);
    Act act(world_, actor_, outcome_, log_);
    act.role = Role::player;
    act.isBound = true;
    act.explains = false;
    try {
        return runner.perform(act, [&](Act& acting) { return applyRule(runner, acting, move, preferred); });
    } catch (const StepError& error) {
        outcome_.fail(error);
        return false;
    }
}

void Trials::forEachCandidate(const std::function<bool(const Move&)>& attempt) {
    if (world_.exists(actor_) && !world_[actor_].isDead()) {
        Candidates(world_, actor_, attempt).offerAll();
    }
}

Words legalActions(Session& session, EntityId actor) {
    if (session.timeline().transaction() == Timeline::Transaction::aborted) {
        return {};
    }
    World& world = session.world();
    Trials trials(session, actor);
    const Phrasing phrasing(world, actor);
    Words legal;
    legal.reserve(16);
    trials.forEachCandidate([&](const Move& move) {
        const Mark start = world.mark();
        const bool isDone = trials.play(move);
        world.rollBackTo(start);
        if (isDone) {
            phrasing.appendMove(legal.emplace_back(), move);
        }
        return isDone;
    });
    return legal;
}

}  // namespace satchel::core
