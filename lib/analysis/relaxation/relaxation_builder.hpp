#pragma once

#include <map>
#include <tuple>

#include "language/step.hpp"
#include "relaxation/reachability_graph.hpp"
#include "relaxation/stat_upper_bounds.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Builds a relaxation. The RelaxationBuilder first adds the actions of the existing entities and of the
/// goal. Whenever those actions make an item obtainable, the RelaxationBuilder adds the item's own actions,
/// such as using or selling it. This repeats until nothing new becomes reachable.
///
/// No method plays a step. A method named `run...` models a hook or a hook's step, by adding needs and gains
/// to each action in its parameter `ways`. Those actions are the alternative ways to set the hook off. The
/// parameter `doer` is the entity that performs the hook's step.
///
/// The private methods are grouped by the file that defines them.
class RelaxationBuilder {
public:
    RelaxationBuilder(Session& session, EntityId player, SearchGoal goal,
                      const std::function<void()>& checkTime);

    Relaxation run();

private:
    /// A list of alternative actions, any one of which achieves the same thing. For example, the ways to
    /// reach a door are "be in the hall" and "be in the cellar". An empty list means that the thing is
    /// impossible.
    using Alternatives = std::vector<RelaxedAction>;

    /// Describes the situation in which a hook runs. A hook runs as part of a player's step, and the same
    /// player's step may run other hooks before and after it.
    struct RelaxedHookContext {
        /// The entity that has the hook (`$self`). The id is null if that entity does not exist yet, and will
        /// be created during play.
        EntityId self;
        /// The entity that set off the hook (`$actor`), or a null id if it is not known in advance.
        EntityId actor;
        /// The item that set off the hook (`$item`), or a null id if it is not known in advance.
        ItemId item = {};
        /// True if the relaxation does not count the hook's runs, and assumes that the hook may run any
        /// number of times at no cost. See `addEndless`.
        bool isEndless = false;
        /// True if the items and coins that the hook tests or takes must not become needs of the action. The
        /// amounts at the moment when the hook runs are unknown, because other parts of the player's step may
        /// change them.
        bool ignoresAmounts = false;
        /// True if nothing that the hook tests or takes may become a need of the action, not even a
        /// true-or-false quantity such as "the door is open". An earlier part of the player's step may
        /// already have supplied what the hook requires.
        bool ignoresNeeds = false;
        /// True if a later part of the same player's step may remove copies or spend coins.
        bool spendsLater = false;
    };

    /// The placeholder that is substituted for a hook's variable, such as `$item`, if the variable's value is
    /// not known in advance. No real id equals this text.
    static constexpr const char* unforeseen = "\1";
    static bool isUnforeseen(std::string_view text) {
        return text.find(unforeseen) != std::string_view::npos;
    }

    /// A special value of `Quantity::number`. It marks a `lying` quantity whose copies the player can pick up
    /// in every place.
    static constexpr std::uint32_t anyPlace = 1;

    // relaxation_builder.cpp
    QuantityId quantity(QuantityKind kind, EntityId entity = {}, ItemId item = {});
    QuantityId held(ItemId item) { return quantity(QuantityKind::held, {}, item); }
    QuantityId named(QuantityKind kind, const std::string& name);
    QuantityId anyOf(std::span<const ItemId> items, QuantityKind kind = QuantityKind::held,
                     EntityId entity = {});
    QuantityId heldWithTag(const std::string& tag);
    Amount startOf(QuantityKind kind, EntityId entity) const;
    Alternatives waysOf(Purpose purpose, Move move) const;
    /// Returns a single alternative that needs nothing and costs nothing.
    static Alternatives freeWay() { return {{.cost = 0}}; }
    static void need(RelaxedAction& action, Need wanted);
    static void need(Alternatives& ways, Need wanted);
    static void give(Alternatives& ways, QuantityId quantity, Amount count = 1);
    /// Returns the logical AND of two lists of alternatives: (a or b) and (c or d) gives ac, ad, bc and bd.
    /// Each result is a copy of an action from `ways`, plus the needs of an action from `others`. If there
    /// would be too many results, returns `ways` unchanged.
    static Alternatives both(const Alternatives& ways, const Alternatives& others);
    static Alternatives either(Alternatives ways, const Alternatives& others);
    /// Adds the stack's copies to the gains of each action, together with their charges and socketed gems.
    /// `where` (`held`, `stored` or `lying`) and `entity` select the quantity that receives the copies. The
    /// gems always count as held by the player.
    void giveStack(Alternatives& ways, const StackRecord& stack, QuantityKind where = QuantityKind::held,
                   EntityId entity = {});

    Amount chargesOf(const StackRecord& stack) const;
    /// Returns the quantity that counts how many more crafting batches this tool lasts for, summed over all
    /// its copies.
    QuantityId batchesOfTool(ItemId item) { return graph_.intern(QuantityKind::charges, {}, item, 1).first; }
    /// Returns an upper bound on the crafting batches that this stack of tools lasts for before it wears out.
    Amount batchesOf(const StackRecord& tools) const;
    /// Gives the stack to the player as `giveStack` does. Use this method if the real step may put fewer
    /// copies into the bag. It also sets `Quantity::mayTakeNoRoom` for the item, so that a search with a
    /// limited bag does not charge room for copies that may not be there.
    void giveLoosely(Alternatives& ways, const StackRecord& stack);
    /// Makes each action give `QuantityKind::anything`, which satisfies every goal. This stands in for a step
    /// or rule that the relaxation cannot model, and `cause` describes that step or rule.
    void giveAnything(Alternatives& ways, const std::string& cause);
    /// Does the same, and names this hook step as the cause.
    void giveAnything(Alternatives& ways, const Step& step);
    void add(Alternatives ways);
    /// Adds the actions as if they could be repeated without limit: each action costs nothing, spends
    /// nothing, and gives an unlimited amount of each of its gains.
    void addEndless(Alternatives ways);
    void follow(QuantityId reached);
    /// A gate is a true-or-false quantity of kind `statThreshold`, such as "strength can reach 10". This
    /// method opens each gate whose value is within the stat's present upper bound (see StatUpperBounds). To
    /// open a gate is to make it true from the start. Returns true if it opened a gate that was closed.
    bool openGates();
    /// A `statThreshold` quantity, such as "strength can reach 10", is true from the start if obtainable gear
    /// can raise the stat that far. A relaxed plan could therefore rely on the stat without ever getting the
    /// gear. This method adds the indispensable gear to the needs of the actions that give the goal. For
    /// example, if the goal is "strength >= 10" and only a certain belt makes that possible, the goal then
    /// also needs the belt to have been worn.
    void requireGearForTheGoal(Relaxation& relaxation) const;

    // relaxed_entities.cpp
    Alternatives waysToReach(EntityId entity);
    Alternatives waysInto(EntityId holder, bool Holder::*permission);
    void addStock(const Stack& stack, QuantityKind where, EntityId entity);
    void addThing(EntityId entity);
    void addExits(EntityId place);
    void addLid(EntityId entity);
    void addLife(EntityId entity);
    void addDeath(Alternatives ways, EntityId victim, const RelaxedHookContext& context);
    void giveDrops(Alternatives& ways, EntityId victim);
    void giveDrop(Alternatives& ways, EntityId victim, const StackRecord& stack);
    /// Adds one action that gives `stacks`, which are the drops of one loot table. All the victims that have
    /// this table share the action. `token` is a counter that links their deaths to the action: each death
    /// adds 1 to the counter instead of giving the drops, and each run of the action spends 1.
    void addSharedDrops(QuantityId token, std::span<const Stack> stacks);
    /// Adds an action that gives unlimited amounts of the victim's drops, once the victim has died and
    /// something other than a hit may have changed its health (`QuantityKind::healthAltered`). That change
    /// may have revived the victim, and each new death rolls the drops again.
    void addRepeatedDrops(EntityId victim);
    void addTaking(QuantityId stored);
    void addPutting(EntityId holder, ItemId item);
    void addBlueprint(Alternatives making, const EntitySpec& blueprint, ItemId item);
    /// Calls `giveOne` for each stack that the exchange always gives, and then for each stack that the
    /// exchange's loot tables may give. For a stack from a loot table, the count is an upper bound on the
    /// number of copies.
    void forEachGift(const Exchange& exchange, const std::function<void(const StackRecord&)>& giveOne);
    void countHits(Relaxation& relaxation) const;

    // relaxed_items.cpp
    void addItem(ItemId item);
    void addExchanges(std::span<const ItemId> items);
    /// The real game checks a recipe's `requirement` once for a whole `craft`, but the relaxation would check
    /// it for every batch. With `has wood 5` and 1 wood a batch, five batches would then need 9 wood,
    /// although 5 are enough. So this method removes, from each action in `ways`, every test of a quantity
    /// that the action also spends. If `costsCoins` is set, coins count as spent.
    void dropTestsOfSpentQuantities(Alternatives& ways, bool costsCoins);
    bool waitsForAnInput(std::size_t exchange);
    QuantityId heldFor(const Ingredient& input);
    void needTool(Alternatives& ways, const Ingredient& tool);
    void addUses(ItemId item);
    void addEffects(Alternatives& ways, const Usable& use);
    bool canBeWorn(ItemId item) const;
    void addWearing(ItemId item);
    void addWornHooks(ItemId item, EntityId wearer, EntityId actor, const Alternatives& when);
    void addBuying(EntityId shop, ItemId item, QuantityId stock);
    void addSales(ItemId item);
    void addSelling(EntityId shop, ItemId item);

    // relaxed_hooks.cpp
    void runHook(Alternatives& ways, const HookSteps& steps, RelaxedHookContext context);
    void runHook(Alternatives& ways, Hook hook, const RelaxedHookContext& context) {
        runHook(ways, stepsOf(world_[context.self].traits(), hook), context);
    }
    void runStep(Alternatives& ways, const Step& written, const RelaxedHookContext& context, EntityId doer);
    void runIf(Alternatives& ways, const Step& step, const RelaxedHookContext& context, EntityId doer);
    void runOnEntity(Alternatives& ways, const Step& step, const RelaxedHookContext& context, EntityId doer,
                     EntityId entity);
    /// Makes each action in `ways` trigger the entity's `open`, `close` or `death` hook. The hook is modelled
    /// by separate actions. They need a counter (`QuantityKind::token`) that starts at 0 and that the actions
    /// in `ways` now give, so the hook can run only after it has been triggered. This method only puts the
    /// hook on the worklist `waitingChains_`; `addChainedHooks` adds the hook's actions later.
    void chain(Alternatives& ways, Hook hook, EntityId entity, EntityId doer);
    void addChainedHooks();
    void runSetting(Alternatives& ways, const Step& step);
    void runSpawning(Alternatives& ways, const Step& step);
    /// Returns the entity that has this name. Returns a null id if no entity has the name, or if several do.
    EntityId entityCalled(std::string_view name) const;
    /// Returns the owner of the container or slot that `name` refers to, or `doer` if `name` is null. Returns
    /// a null id if the owner cannot be determined.
    EntityId ownerOf(const Argument* name, EntityId doer) const;

    // relaxed_hook_stacks.cpp
    void runOnStacks(Alternatives& ways, const Step& step, const RelaxedHookContext& context, EntityId doer);
    void touchGearOfOthers(Alternatives& ways, const Step& step, EntityId doer);
    void runAdding(Alternatives& ways, const Step& step, const StackRecord& stack, EntityId doer);
    void runRemoving(Alternatives& ways, const Step& step, const RelaxedHookContext& context, EntityId doer);
    void runTransforming(Alternatives& ways, const Step& step, EntityId doer);

    // relaxed_conditions.cpp
    /// Translates the condition into alternative sets of needs. Whenever the real condition evaluates to
    /// `wanted`, the needs of at least one alternative are met. The reverse does not hold, because a part of
    /// the condition that cannot be modelled adds no need. `subject` is the entity that the condition is
    /// about: in `has key`, the entity that must have the key.
    Alternatives waysTo(const Condition& condition, bool wanted, EntityId subject);
    Alternatives waysTo(const Clause& written, bool wanted, EntityId subject);
    Alternatives waysToHave(const Clause& clause, Amount least, EntityId subject);
    Alternatives waysToBeAt(const std::string& name);
    Alternatives waysToBeNear(const std::string& tag);
    Alternatives waysToMatch(const Clause& clause, bool wanted);
    QuantityId statOfAtLeast(const std::string& stat, double least);
    void linkFields();
    void addGoal(QuantityId reached);

    /// A hook's `set` step, which assigns a value to the entity field at `path`.
    struct EntityFieldAssignment {
        std::string path;
        /// The assigned value. It is absent if the value is not a scalar that is known in advance; the field
        /// is then assumed to satisfy every comparison.
        std::optional<Value> value;
        QuantityId quantity;
        std::size_t fieldsLinked = 0;
    };
    /// A condition's test of the entity field at `path`. The fact `quantity` becomes true once a hook sets
    /// the field to a value for which `clause` evaluates to `wanted`.
    struct EntityFieldTest {
        std::string path;
        Clause clause;
        bool wanted;
        QuantityId quantity;
    };

    Session& session_;
    World& world_;
    EntityId player_;
    SearchGoal goal_;
    const std::function<void()>& checkTime_;
    ReachabilityGraph graph_;
    StatUpperBounds ceilings_;
    /// True if any hook in the scene or the catalog teleports or spawns an entity.
    bool mayTeleportOrSpawn_ = false;
    bool mayMakeWearers_ = false;
    std::vector<EntityId> entities_;
    std::vector<EntityId> targets_;
    std::vector<EntityId> shops_;
    std::vector<EntityId> wearers_;
    std::vector<EntityId> portableHolders_;
    std::multimap<EntityId, EntityId> placesByDoor_;
    std::map<QuantityId, Amount> largestPile_;
    /// Victims with the same long loot table may share one action that gives the drops (see
    /// `addSharedDrops`). This maps each table to the counter that a victim's death increases and that the
    /// shared action spends. The id is null if the table has no shared action, so that each death gives the
    /// drops directly.
    std::map<LootTableId, QuantityId> sharedDrops_;
    std::map<std::pair<QuantityKind, std::string>, QuantityId> named_;
    std::map<std::vector<QuantityId>, QuantityId> sums_;
    std::map<std::pair<std::string, double>, QuantityId> gates_;
    std::vector<std::tuple<QuantityId, std::string, double>> raises_;
    std::vector<EntityFieldAssignment> settings_;
    std::vector<EntityFieldTest> fieldTests_;
    std::vector<std::pair<QuantityId, std::string>> unknowns_;
    std::vector<bool> isExchangeAdded_;
    std::vector<bool> canBeHeld_;
    /// Maps an item's index to the indexes of the exchanges to try again once that item becomes obtainable.
    /// An exchange is postponed in this way if it has an input that no obtainable item matches yet.
    std::pmr::unordered_multimap<std::uint32_t, std::size_t> exchangesWaitingFor_{graph_.arena()};
    /// A hook can trigger another hook, as when it opens a chest that has an `open` hook. This set records
    /// the triggered hooks that `chain` has met so far, so that none of them is modelled twice. Each element
    /// holds the hook, the entity that has the hook, and the actor who triggers the hook. `addUses` also
    /// stores elements here, under `Hook::hit`, to record that it has added the death of an entity on which
    /// an item is used.
    std::set<std::tuple<Hook, EntityId, EntityId>> chained_;
    /// A worklist of the hooks that other hooks trigger, and whose actions `addChainedHooks` has yet to add.
    /// Each element holds the hook, the entity that has the hook, the actor who triggers the hook, and a
    /// counter. The triggering action gives that counter and the hook's actions need it, so the hook cannot
    /// run before it is triggered. A worklist is used instead of recursion because a long series of hooks,
    /// each of which triggers the next, could overflow the call stack.
    std::vector<std::tuple<Hook, EntityId, EntityId, QuantityId>> waitingChains_;
    std::set<std::tuple<ItemId, EntityId, EntityId>> wornHooks_;
    std::set<QuantityId> putInto_;

    bool disturbsTheBag_ = false;
    /// True once a hook has been found that alters an `$item` which is not known in advance. The altered copy
    /// may fall out of the bag and could be of any item, so `Quantity::mayTakeNoRoom` is then set for every
    /// item. This flag keeps that loop over all items from being repeated.
    bool mayAlterAnyItem_ = false;
    /// True if a hook may change the stacks of an entity other than the player.
    bool hooksTouchOthers_ = false;
};

}  // namespace satchel::core
