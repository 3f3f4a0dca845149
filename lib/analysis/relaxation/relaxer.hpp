#pragma once

#include <map>
#include <tuple>

#include "language/step.hpp"
#include "relaxation/reachability_graph.hpp"
#include "relaxation/stat_ceilings.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Builds a relaxation. An item's actions are added only once the item is obtainable. Each group of methods
/// is defined in the file that is named above the group.
class Relaxer {
public:
    Relaxer(Session& session, EntityId player, Goal goal, const std::function<void()>& checkTime);

    Relaxation run();

private:
    using Kind = Quantity::Kind;
    /// Alternative actions, any one of which achieves the same thing (a disjunction). An empty list means
    /// that the thing cannot be achieved.
    using Ways = std::vector<RelaxedAction>;

    /// The circumstances in which a hook's steps run, and what the relaxation may assume about them. Here
    /// "the step" is the player's step during which the hook runs.
    struct RelaxedHookContext {
        /// The entity that has the hook (`$self`), or a null id for an entity that play creates.
        EntityId self;
        /// The entity that set off the hook (`$actor`), or a null id if it is not known in advance.
        EntityId actor;
        /// The item that set off the hook (`$item`), or a null id if it is not known in advance.
        ItemId item = {};
        /// Whether the hook may run any number of times, during any step.
        bool isEndless = false;
        /// Whether to ignore the numbers of items and coins that the hook requires. Another hook may spend
        /// those items or coins in the same step.
        bool ignoresAmounts = false;
        /// Whether to ignore all the hook's needs, because an earlier part of the step may have met them.
        bool ignoresNeeds = false;
        /// Whether a later part of the step may remove copies or spend coins.
        bool spendsLater = false;
    };

    /// The text that replaces a hook's variable, such as `$item`, whose value is not known in advance. No
    /// real id equals this text.
    static constexpr const char* unforeseen = "\1";
    static bool isUnforeseen(std::string_view text) {
        return text.find(unforeseen) != std::string_view::npos;
    }

    /// A `lying` quantity has this value as its `number` if the player can pick up its copies from any place.
    static constexpr std::uint32_t anyPlace = 1;

    // relaxer.cpp
    QuantityId quantity(Kind kind, EntityId entity = {}, ItemId item = {});
    QuantityId held(ItemId item) { return quantity(Kind::held, {}, item); }
    QuantityId named(Kind kind, const std::string& name);
    QuantityId anyOf(std::span<const ItemId> items, Kind kind = Kind::held, EntityId entity = {});
    QuantityId heldWithTag(const std::string& tag);
    Amount startOf(Kind kind, EntityId entity) const;
    Ways waysOf(Purpose purpose, Move move) const;
    static Ways freeWay() { return {{.cost = 0}}; }
    static void need(RelaxedAction& action, Need wanted);
    static void need(Ways& ways, Need wanted);
    static void give(Ways& ways, QuantityId quantity, Amount count = 1);
    /// Returns the alternatives that satisfy both lists. The result has one action for each pair of an action
    /// from `ways` and an action from `others`. That action is a copy of the first, with the needs of the
    /// second added. If there would be too many pairs, returns `ways` unchanged.
    static Ways both(const Ways& ways, const Ways& others);
    static Ways either(Ways ways, const Ways& others);
    /// Adds the stack's copies and their socketed gems to the gains of each action. `where` and `entity`
    /// select the quantity that receives the copies; the gems always count as held.
    void giveStack(Ways& ways, const StackRecord& stack, Kind where = Kind::held, EntityId entity = {});

    Amount chargesOf(const StackRecord& stack) const;
    /// Returns the quantity that counts how many crafting batches all copies of this tool can serve before
    /// they wear out.
    QuantityId batchesOfTool(ItemId item) { return graph_.intern(Kind::charges, {}, item, 1).first; }
    /// Returns the most crafting batches that this stack of tools can serve before it wears out.
    Amount batchesOf(const StackRecord& tools) const;
    void giveLoosely(Ways& ways, const StackRecord& stack);
    void giveAnything(Ways& ways, const std::string& cause);
    void add(Ways ways);
    void addEndless(Ways ways);
    void follow(QuantityId reached);
    bool openGates();
    /// An open gate is free, so it tells a search nothing. This method makes a goal that needs a gate also
    /// need the gear that the gate's stat cannot do without.
    void requireGearForTheGoal(Relaxation& relaxation) const;

    // relaxed_entities.cpp
    Ways waysToReach(EntityId entity);
    Ways waysInto(EntityId holder, bool Holder::*permission);
    void addStock(const Stack& stack, Kind where, EntityId entity);
    void addThing(EntityId entity);
    void addExits(EntityId place);
    void addLid(EntityId entity);
    void addLife(EntityId entity);
    void addDeath(Ways ways, EntityId victim, const RelaxedHookContext& setting);
    void giveDrops(Ways& ways, EntityId victim);
    void giveDrop(Ways& ways, EntityId victim, const StackRecord& stack);
    /// Adds one action that spends `token` and gives `stacks`, the drops of a loot table. Each victim with
    /// that table gives the token on death, instead of listing the drops itself.
    void addSharedDrops(QuantityId token, std::span<const Stack> stacks);
    /// Adds an action that gives the victim's drops without limit, because a victim that a hook revives rolls
    /// its drops again at each death.
    void addRepeatedDrops(EntityId victim);
    void addTaking(QuantityId stored);
    void addPutting(EntityId holder, ItemId item);
    void addBlueprint(Ways making, const EntitySpec& blueprint, ItemId item);
    /// Calls `giveOne` for each stack that the exchange always gives, and then for each stack that the
    /// exchange's loot tables may roll. The count of a rolled stack is an upper bound.
    void forEachGift(const Exchange& exchange, const std::function<void(const StackRecord&)>& giveOne);
    void countHits(Relaxation& relaxation) const;

    // relaxed_items.cpp
    void addItem(ItemId item);
    void addExchanges(std::span<const ItemId> items);
    /// Removes a need that comes from a recipe's `requirement` condition if the recipe also spends the
    /// quantity needed. The real game checks the condition only once for a craft of several batches, so the
    /// later batches do not have to meet it.
    void forgetWhatBatchesSpend(Ways& ways, bool costsCoins);
    bool waitsForAnInput(std::size_t exchange);
    QuantityId heldFor(const Ingredient& input);
    void needTool(Ways& ways, const Ingredient& tool);
    void addUses(ItemId item);
    void addEffects(Ways& ways, const Usable& use);
    bool canBeWorn(ItemId item) const;
    void addWearing(ItemId item);
    void addWornHooks(ItemId item, EntityId wearer, EntityId actor, const Ways& when);
    void addBuying(EntityId shop, ItemId item, QuantityId stock);
    void addSales(ItemId item);
    void addSelling(EntityId shop, ItemId item);

    // relaxed_hooks.cpp
    void runHook(Ways& ways, const HookSteps& steps, RelaxedHookContext setting);
    void runHook(Ways& ways, Hook hook, const RelaxedHookContext& setting) {
        runHook(ways, stepsOf(world_[setting.self].traits(), hook), setting);
    }
    void runStep(Ways& ways, const Step& written, const RelaxedHookContext& setting, EntityId doer);
    void runIf(Ways& ways, const Step& step, const RelaxedHookContext& setting, EntityId doer);
    void runOnEntity(Ways& ways, const Step& step, const RelaxedHookContext& setting, EntityId doer,
                     EntityId entity);
    /// Makes each action trigger the entity's `open`, `close` or `death` hook. The hook is only queued here;
    /// `addChainedHooks` adds its actions later.
    void chain(Ways& ways, Hook hook, EntityId entity, EntityId doer);
    void addChainedHooks();
    void runSetting(Ways& ways, const Step& step);
    void runSpawning(Ways& ways, const Step& step);
    /// Returns the only entity that has this name, or a null id if there is not exactly one.
    EntityId entityCalled(std::string_view name) const;
    /// Returns the owner of the named container or slot, or a null id if the owner cannot be determined.
    EntityId ownerOf(const Argument* name, EntityId doer) const;

    // relaxed_hook_stacks.cpp
    void runOnStacks(Ways& ways, const Step& step, const RelaxedHookContext& setting, EntityId doer);
    void touchGearOfOthers(Ways& ways, const Step& step, EntityId doer);
    void runAdding(Ways& ways, const Step& step, const StackRecord& stack, EntityId doer);
    void runRemoving(Ways& ways, const Step& step, const RelaxedHookContext& setting, EntityId doer);
    void runTransforming(Ways& ways, const Step& step, EntityId doer);

    // relaxed_conditions.cpp
    /// Returns alternative actions whose needs must be met for the condition to evaluate to `wanted`.
    /// `subject` is the entity for which the condition is evaluated.
    Ways waysTo(const Condition& condition, bool wanted, EntityId subject);
    Ways waysTo(const Clause& written, bool wanted, EntityId subject);
    Ways waysToHave(const Clause& clause, Amount least, EntityId subject);
    Ways waysToBeAt(const std::string& name);
    Ways waysToBeNear(const std::string& tag);
    Ways waysToMatch(const Clause& clause, bool wanted);
    QuantityId statOfAtLeast(const std::string& stat, double least);
    void linkFields();
    void addGoal(QuantityId reached);

    /// A hook's `set` step, which assigns a value to the entity field at `path`.
    struct FieldAssignment {
        std::string path;
        /// The value that is set. If this is absent, the value may be anything.
        std::optional<Value> value;
        QuantityId quantity;
        std::size_t fieldsLinked = 0;
    };
    struct FieldComparison {
        std::string path;
        Clause clause;
        bool wanted;
        QuantityId quantity;
    };

    Session& session_;
    World& world_;
    EntityId player_;
    Goal goal_;
    const std::function<void()>& checkTime_;
    ReachabilityGraph graph_;
    StatCeilings ceilings_;
    /// Whether any hook in the scene or the catalog teleports or spawns an entity.
    bool mayTeleport_ = false;
    bool mayMakeWearers_ = false;
    std::vector<EntityId> entities_;
    std::vector<EntityId> targets_;
    std::vector<EntityId> shops_;
    std::vector<EntityId> wearers_;
    std::vector<EntityId> portableHolders_;
    std::multimap<EntityId, EntityId> placesByDoor_;
    std::map<QuantityId, Amount> largestPile_;
    /// For each loot table that victims drop, the token that was passed to `addSharedDrops`, or a null id if
    /// each victim's action lists the drops itself.
    std::map<LootTableId, QuantityId> sharedDrops_;
    std::map<std::pair<Kind, std::string>, QuantityId> named_;
    std::map<std::vector<QuantityId>, QuantityId> sums_;
    std::map<std::pair<std::string, double>, QuantityId> gates_;
    std::vector<std::tuple<QuantityId, std::string, double>> raises_;
    std::vector<FieldAssignment> settings_;
    std::vector<FieldComparison> fieldTests_;
    std::vector<std::pair<QuantityId, std::string>> unknowns_;
    std::vector<bool> isExchangeAdded_;
    std::vector<bool> canBeHeld_;
    /// Maps an item's index to the indexes of the exchanges that wait for that item. An exchange waits, and
    /// is not added, while the player can obtain no item that matches one of its inputs.
    std::pmr::unordered_multimap<std::uint32_t, std::size_t> exchangesWaitingFor_{graph_.arena()};
    /// The triggered hooks that have been queued or added, so that none is added twice. Each element is the
    /// hook, the entity that has it, and the actor who triggers it.
    std::set<std::tuple<Hook, EntityId, EntityId>> chained_;
    /// The triggered hooks that `addChainedHooks` has yet to add. Each element has the three fields of an
    /// element of `chained_`, and then the token that the hook needs in order to run. The hooks are queued
    /// because a chain of hooks may be too long for recursion.
    std::vector<std::tuple<Hook, EntityId, EntityId, QuantityId>> waitingChains_;
    std::set<std::tuple<ItemId, EntityId, EntityId>> wornHooks_;
    std::set<QuantityId> putInto_;

    bool disturbsTheBag_ = false;
    /// Whether a hook alters an `$item` that cannot be determined in advance.
    bool mayAlterAnyItem_ = false;
    /// Whether a hook can change the stacks of anyone but the player.
    bool hooksTouchOthers_ = false;
};

}  // namespace satchel::core
