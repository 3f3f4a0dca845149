#include "saves/apply_records.hpp"

#include "rules/after_effects.hpp"
#include "rules/entity_building.hpp"
#include "rules/ground.hpp"
#include "rules/health.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "rules/stowing.hpp"
#include "saves/id_collisions.hpp"
#include "saves/restocked_entities.hpp"
#include "saves/save.hpp"
#include "saves/saved_entities.hpp"
#include "saves/saved_state.hpp"
#include "saves/scene_changes.hpp"
#include "saves/set_aside.hpp"

namespace satchel::core {
namespace {

/// A stack that cannot go where the save has it, with the id of its owner.
struct Leftover {
    std::string owner;
    Stack stack;
    SourcePosition position;
    std::string why;
};

class RecordApplier {
public:
    RecordApplier(Reader& reader, World& world, const SavedRecords& records, Coverage coverage)
        : reader_(reader),
          world_(world),
          records_(records),
          player_(records.player),
          coverage_(coverage),
          act_(world, {}, outcome_, log_),
          saved_(reader, world, records) {
        act_.exempt.weight = true;
    }

    void apply() {
        const Mark start = world_.mark();
        if (coverage_ != Coverage::playerAtPlay) {
            withdrawOriginals(act_, records_.entities);
        }
        forEachSaved([&](SavedEntity& saved) { removeWhatIsHandedOver(saved); });
        IdCollisions collisions(world_, coverage_);
        forEachSaved([&](const SavedEntity& saved) { collisions.makeWayFor(saved); });
        for (const std::string& id : records_.gone) {
            if (const EntityId entity = world_.findEntity(id); entity && !isNewToTheScene(entity)) {
                discard(entity);
            }
        }
        forEachSaved([&](SavedEntity& saved) { makeWay(saved); });
        holdBackWhatHasNoPlace();
        forEachSaved([&](SavedEntity& saved) { createIfMade(saved); });
        forEachKept([&](const SavedEntity& saved) { applyDefinition(reader_, act_, saved); });
        forEachKept([&](const SavedEntity& saved) { applyState(reader_, world_, saved); });
        forEachKept([&](const SavedEntity& saved) { applyPlace(reader_, world_, saved); });
        forEachSaved([&](SavedEntity& saved) { restock(saved); });
        placeLeftovers();
        placeStrays();
        setAside();
        collisions.resolve();
        forEachKept([&](const SavedEntity& saved) {
            fillHealthIfUnset(world_, saved.entity);
            // Forget the item that the scene put in the entity's hand, so that replacing it ends no saved
            // buff.
            world_.update(saved.entity, [](Entity& loaded) { loaded.inHand = {}; });
        });
        settle(act_, start);
    }

private:
    template <class Work>
    void forEachSaved(Work work) {
        for (SavedEntity& saved : saved_.all()) {
            reader_.within(saved.id, [&] { work(saved); });
            reader_.throwFirstError();
        }
    }

    template <class Work>
    void forEachKept(Work work) {
        forEachSaved([&](const SavedEntity& saved) {
            if (saved.entity) {
                work(saved);
            }
        });
    }

    /// The entity that the save means by this id. For an orphan, the scene's unrelated entity of that id is
    /// ignored.
    EntityId findEntity(const std::string& id) {
        const SavedEntity* saved = saved_.find(id);
        return saved != nullptr && saved->isOrphan && !saved->isCarriedOff ? EntityId()
                                                                           : world_.findEntity(id);
    }

    /// Whether a patch to the scene has replaced the entity's removed item with another item. An entity that
    /// play had picked up counts only if its saved item is retired, because a copy of an unknown item is set
    /// aside and may yet return.
    bool isReplacedByPatch(const SavedEntity& saved, EntityId entity) const {
        if (!entity || saved.isMade() || saved.isTransformed() ||
            (saved.isInAStack && !itemNamedBy(world_.catalog(), saved.record["item"]))) {
            return false;
        }
        const ItemId item = world_[entity].asStack().item;
        return item && !world_[item].retired;
    }

    /// Removes a stack that the scene put in this slot. If the stack is an entity, it is noted in
    /// `formerHolders_`, for a saved stack to claim or for `placeStrays` to handle.
    void empty(SlotRef slot) {
        if (const Stack stack = lift(act_, slot, world_[slot].count); stack.entity) {
            formerHolders_.emplace(world_[stack.entity].id, world_[world_[slot.container].owner].id);
        }
    }

    void empty(ContainerId container) {
        for (const int index : world_[container].filledSlots()) {
            empty({container, index});
        }
    }

    /// Handles a carried entity that a patch has made fixed. The carrier keeps the saved contents, loose or
    /// in the carried copy, so the fixed entity must not start with the same stacks or coins too.
    void removeWhatIsHandedOver(SavedEntity& saved) {
        const EntityId fixed = saved.isOrphan ? world_.findEntity(saved.id) : EntityId();
        if (!fixed || !saved.item || !(saved.isInAStack || saved.isCarriedOff)) {
            return;
        }
        // A saved stack may be smaller than the stack that it started as, because play has taken from it.
        std::map<ItemId, std::multiset<int>> handedOver;
        saved.forEachStack([&](const StackRecord& stack) { handedOver[stack.item].insert(stack.count); });
        for (const ContainerId container : Order(world_[fixed].containers().all)) {
            for (const int index : world_[container].filledSlots()) {
                std::multiset<int>& counts = handedOver[world_[container][index].item];
                if (const auto larger = counts.upper_bound(world_[container][index].count);
                    larger != counts.begin()) {
                    counts.erase(std::prev(larger));
                    empty({container, index});
                }
            }
        }
        const Value& coins = saved.record["wallet"]["coins"];
        if (world_[fixed].wallet && coins.number() > 0 &&
            coins.number() <= static_cast<double>(world_[fixed].coins())) {
            world_.update(fixed, [](Entity& emptied) { emptied.wallet->coins = 0; });
        }
    }

    void emptyWhatIsSaved(const SavedEntity& saved, EntityId entity) {
        for (const ContainerId container : Order(world_[entity].containers().all)) {
            if (replacesContainer(saved, world_[container].name)) {
                empty(container);
            }
        }
    }

    void discard(EntityId entity) {
        if (entity) {
            const Order containers = world_[entity].containers().all;
            std::for_each(containers.begin(), containers.end(),
                          [&](ContainerId container) { empty(container); });
            removeEntity(act_, entity);
        }
    }

    /// Whether the scene generated this entity inside a container that saves cover. If play had removed the
    /// entity, the save would replace that container. So either the entity is about to be replaced, or it has
    /// the id of a removed entity only by chance.
    bool isNewToTheScene(EntityId entity) const {
        if (coverage_ != Coverage::wholeWorld || !world_[entity].isMade || !world_[entity].heldIn) {
            return false;
        }
        EntityId outer = entity;
        while (world_[world_[world_[outer].heldIn].owner].heldIn) {
            outer = world_[world_[outer].heldIn].owner;
        }
        const ContainerId container = world_[outer].heldIn;
        const SavedEntity* player = saved_.find(player_);
        return (world_[world_[container].owner].id == player_ && player != nullptr)
                   ? !player->record[inventoryName].isNull()
                   : isPersisted(world_, container);
    }

    /// Removes the parts of the scene that this record replaces: the entity itself, its contents or its
    /// place.
    void makeWay(SavedEntity& saved) {
        const EntityId entity = findEntity(saved.id);
        if (entity && saved.isMade() && !world_[entity].isMade && !saved.record[replacesKey].isTrue()) {
            reader_.warn(saved.record.position(),
                         "play made this entity, and it takes the place of the scene's own of that id");
        }
        const bool isReplaced = saved.isDiscarded() && isReplacedByPatch(saved, entity);
        if (isReplaced && (saved.stacks.loot || saved.record["heldBy"].isText())) {
            emptyWhatIsSaved(saved, entity);
            return;
        }
        if (!isReplaced && (saved.isMade() || saved.isDiscarded())) {
            discard(entity);
            return;
        }
        if (!entity) {
            if (!records_.broughtBack.contains(saved.id)) {
                reader_.warn(saved.record.position(),
                             "the scene no longer has this entity, so it is set aside");
            }
            return;
        }
        saved.entity = entity;
        emptyWhatIsSaved(saved, entity);
        if (world_[entity].heldIn && saved.record.find("at") != nullptr) {
            lift(act_, slotOf(world_, entity), 1);
        }
        if (saved.record.find("at") != nullptr) {
            world_.update(entity, [](Entity& moved) { moved.at = {}; });
        }
    }

    /// In a world without a player, such as a room, nobody can receive the contents of an entity that is out
    /// of play. Such an entity is therefore held back whole, with its contents.
    void holdBackWhatHasNoPlace() {
        if (world_.findEntity(player_)) {
            return;
        }
        saved_.markThoseWithNoPlace();
        for (SavedEntity& saved : saved_.all()) {
            if (saved.hasNoPlace) {
                discard(std::exchange(saved.entity, {}));
            }
        }
    }

    void createIfMade(SavedEntity& saved) {
        if (saved.isMade() && !saved.isDiscarded() && !saved.hasNoPlace) {
            Entity blank;
            blank.id = saved.id;
            blank.isMade = true;
            saved.entity = world_.create(std::move(blank));
        }
    }

    /// Whether the entity can be the copy in this stack. If play or a patch has turned the entity into
    /// another item, the stack decides which item it is.
    bool canBe(EntityId entity, const StackRecord& stack) {
        const Entity& present = world_[entity];
        if (!present.item || present.item.item == stack.item) {
            return static_cast<bool>(present.item);
        }
        if (const SavedEntity* saved = saved_.find(stack.entity)) {
            return saved->entity == entity && saved->item == stack.item;
        }
        return !present.isMade && !present.traits().persist.orEmpty().isKept;
    }

    /// Takes the entity that a saved stack names out of its current slot. If no suitable entity exists, the
    /// stack becomes a plain copy.
    void claim(StackRecord& stack) {
        const EntityId entity = stack.entity.empty() ? EntityId() : world_.findEntity(stack.entity);
        if (!entity || !canBe(entity, stack)) {
            stack.entity.clear();
            return;
        }
        if (!claimed_.insert(stack.entity).second) {
            failAt(stack.position, "{} is held twice", stack.entity);
        }
        if (world_[entity].heldIn) {
            lift(act_, slotOf(world_, entity), 1);
        }
        world_.update(entity, [&](Entity& copy) { copy.item = {stack.item, 1, {}, entity}; });
    }

    template <class Spec>
    void restockContainer(const SavedEntity& saved, std::string_view name, Spec& spec) {
        const OnMisfit keep = [&](const Stack& stack, SourcePosition position, const std::string& why) {
            leftovers_.push_back({saved.id, stack, position, why});
        };
        if (const ContainerId container =
                saved.entity ? findContainer(world_, saved.entity, name) : ContainerId()) {
            act_.exempt.capacity = saved.record["defined"].find("holder") != nullptr;
            fillContents(act_, container, spec, keep);
            applySelection(world_, container, spec);
            act_.exempt.capacity = false;
            return;
        }
        spec.forEachStack([&](const StackRecord& stack) {
            if (stack.item) {
                keep(world_.toStack(stack), stack.position, "its container is no longer there");
            }
        });
    }

    void restock(SavedEntity& saved) {
        if (saved.hasNoPlace) {
            return;
        }
        EntitySpec& stacks = saved.stacks;
        saved.forEachStack([&](StackRecord& stack) { claim(stack); });
        if (stacks.inventory) {
            restockContainer(saved, inventoryName, *stacks.inventory);
        }
        for (auto& [name, section] : stacks.sections) {
            restockContainer(saved, name, section);
        }
        if (stacks.equipment) {
            restockContainer(saved, equipmentName, *stacks.equipment);
        }
        if (stacks.loot && stacks.loot->item && !saved.entity) {
            leftovers_.push_back({saved.id, world_.toStack(*stacks.loot), stacks.loot->position,
                                  "its pile is no longer there"});
        }
        for (const StackRecord& gem : saved.looseGems) {
            leftovers_.push_back(
                {saved.id, world_.toStack(gem), gem.position, "its socket is no longer there"});
        }
        for (const StackRecord& stack : saved.returning) {
            if (stack.item) {
                leftovers_.push_back({saved.id, world_.toStack(stack), stack.position,
                                      "it was set aside, and cannot return to its slot"});
            }
        }
    }

    /// Who receives this entity's leftovers: the entity itself if it exists, else its nearest former holder
    /// that exists, else the player.
    EntityId heirOf(std::string id) {
        for (int level = 0; !findEntity(id) && level <= limits::nesting; ++level) {
            const SavedEntity* saved = saved_.find(id);
            const Value holder = saved != nullptr ? saved->record["heldBy"] : Value();
            id = saved != nullptr && saved->isInAStack ? saved->holderId
                 : holder.isText()                     ? holder.text()
                                                       : player_;
        }
        return world_.findEntity(id);
    }

    void placeLeftovers() {
        for (const Leftover& leftover : leftovers_) {
            const EntityId heir = heirOf(leftover.owner);
            if (!heir || (leftover.stack.entity && isInPlace(world_, heir, leftover.stack.entity))) {
                failAt(leftover.position, "there is nowhere to put {}: {}", act_.inWords(leftover.stack),
                       leftover.why);
            }
            const Stack& stack = leftover.stack;
            int stowed = 0;
            // What does not fit in a pouch goes to the bag that holds the pouch, and so on outwards.
            for (EntityId taker = heir; taker && stowed < stack.count;) {
                stowed += stow(act_, stack.withCount(stack.count - stowed),
                               Containers(world_[taker].containers().pickup))
                              .count;
                taker = world_[taker].heldIn ? world_[world_[taker].heldIn].owner : EntityId();
            }
            if (stowed < stack.count) {
                putOnGround(act_, stack.withCount(stack.count - stowed), heir);
            }
            const std::string room =
                "free room in " + (world_[heir].id == player_ ? "the bag" : world_[heir].id);
            const std::string where = stowed == stack.count ? room
                                      : stowed == 0         ? "the ground"
                                                            : room + " and the ground";
            reader_.warn(leftover.position,
                         formatted("{} ×{} of {} went to {}: {}", world_[stack.item].id, stack.count,
                                   leftover.owner, where, leftover.why),
                         formatted("{} {} {}", world_[stack.item].id, where, leftover.why));
        }
    }

    /// Drops or discards the entities that the scene or the save had in a container, and that are now in
    /// none.
    void placeStrays() {
        for (const SavedEntity& saved : saved_.all()) {
            if (!saved.entity) {
                continue;
            }
            formerHolders_.erase(saved.id);
            if (saved.record["heldBy"].isText()) {
                formerHolders_.emplace(saved.id, saved.record["heldBy"].text());
            }
        }
        while (!formerHolders_.empty()) {
            const auto stray = formerHolders_.extract(formerHolders_.begin());
            const EntityId entity = world_.findEntity(stray.key());
            const EntityId holder = heirOf(stray.mapped());
            if (!entity || world_[entity].heldIn || claimed_.contains(stray.key())) {
                continue;
            }
            if (world_[entity].isMade && saved_.find(stray.key()) == nullptr) {
                discard(entity);
            } else if (holder && world_[entity].item && !isInPlace(world_, holder, entity)) {
                putOnGround(act_, Stack(world_[entity].item), holder);
            }
        }
    }

    /// Updates the world's bundle. A save that is applied during play adds to the bundle; any other save
    /// replaces it.
    void setAside() {
        const Value earlier = coverage_ == Coverage::playerAtPlay ? world_.globals().setAside.orEmpty()
                                                                  : records_.stillSetAside;
        const Value bundle = setAsideUnknown(reader_, world_, saved_, earlier, coverage_);
        Globals globals = world_.globals();
        if (bundle != globals.setAside.orEmpty()) {
            globals.setAside = bundle.isNull() ? Shared<Value>() : Shared(bundle);
            world_.setGlobals(std::move(globals));
        }
    }

    Reader& reader_;
    World& world_;
    const SavedRecords& records_;
    const std::string& player_;
    Coverage coverage_;
    Outcome outcome_;
    StepLog log_;
    Act act_;
    SavedEntities saved_;
    std::set<std::string> claimed_;
    std::map<std::string, std::string> formerHolders_;
    std::vector<Leftover> leftovers_;
};

}  // namespace

void applyRecords(Reader& reader, World& world, const SavedRecords& records, Coverage coverage) {
    RecordApplier(reader, world, records, coverage).apply();
}

}  // namespace satchel::core
