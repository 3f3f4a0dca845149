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
#include "saves/saved_state.hpp"

namespace satchel::core {
namespace {

/// A stack that cannot be where the save has it, and whose it is.
struct Leftover {
    std::string owner;
    Stack stack;
    SourcePosition position;
    std::string why;
};

class RecordApplier {
public:
    RecordApplier(Reader& reader, World& world, std::string player, Coverage coverage)
        : reader_(reader),
          world_(world),
          player_(std::move(player)),
          coverage_(coverage),
          act_(world, {}, outcome_, log_) {
        act_.exempt.weight = true;
    }

    void apply(const Value::Map& records, const Words& gone) {
        const Mark start = world_.mark();
        read(records);
        findOrphans();
        if (coverage_ != Coverage::guest) {
            withdrawOriginals(act_, records);
        }
        IdCollisions collisions(world_, coverage_);
        forEachSaved([&](const SavedEntity& saved) { collisions.makeWayFor(saved); });
        for (const std::string& id : gone) {
            if (const EntityId entity = world_.findEntity(id); entity && !isNewToTheScene(entity)) {
                discard(entity);
            }
        }
        forEachSaved([&](SavedEntity& saved) { makeWay(saved); });
        forEachSaved([&](SavedEntity& saved) { createIfMade(saved); });
        forEachKept([&](const SavedEntity& saved) { applyDefinition(reader_, act_, saved); });
        forEachKept([&](const SavedEntity& saved) { applyState(reader_, world_, saved); });
        forEachKept([&](const SavedEntity& saved) { applyPlace(reader_, world_, saved); });
        forEachSaved([&](SavedEntity& saved) { restock(saved); });
        placeLeftovers();
        placeStrays();
        collisions.resolve();
        forEachKept([&](const SavedEntity& saved) {
            fillHealthIfUnset(world_, saved.entity);
            // What the scene put in its hand was never there, so its leaving ends no buff.
            world_.update(saved.entity, [](Entity& loaded) { loaded.inHand = {}; });
        });
        settle(act_, start);
    }

private:
    template <class Work>
    void forEachSaved(Work work) {
        for (SavedEntity& saved : saved_) {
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

    SavedEntity* findSaved(const std::string& id) {
        const auto found = recorded_.find(id);
        return found != recorded_.end() ? &saved_[found->second] : nullptr;
    }

    void read(const Value::Map& records) {
        for (const Member& record : records) {
            reader_.within(record.key, [&] {
                if (!recorded_.emplace(record.key, saved_.size()).second) {
                    failAt(record.keyPosition(), "is in the save twice");
                }
                saved_.push_back(readSavedEntity(reader_, record));
                const EntityId guide =
                    world_.findEntity(world_.findEntity(record.key) ? record.key : player_);
                const EntityId place = guide ? placeOf(world_, guide) : EntityId();
                saved_.back().fallbackPlace = place ? world_[place].id : "";
            });
        }
        reader_.throwFirstError();
    }

    /// Finds what play has carried or transformed, and the scene has since removed or made fixed.
    void findOrphans() {
        std::set<std::string> inStacks;
        for (SavedEntity& holder : saved_) {
            holder.stacks.forEachStack([&](const StackRecord& stack) { inStacks.insert(stack.entity); });
        }
        for (SavedEntity& saved : saved_) {
            const EntityId namesake = world_.findEntity(saved.id);
            const bool isHeld = saved.record["heldBy"].isText();
            if (saved.isMade() ||
                (namesake && (world_[namesake].item || saved.record[wasFixedKey].isTrue()))) {
                continue;
            }
            saved.isOrphan = isHeld || saved.isTransformed();
            // One that never left a holder that is not saved goes with the scene's edit of that holder.
            const bool isInPlay = inStacks.contains(saved.id) || saved.record.find("spawn") != nullptr;
            // As a plain copy, it would be given its starting contents again.
            saved.isCarriedOff = isHeld && isInPlay && saved.item && world_[saved.item].entity;
        }
    }

    /// The entity that goes by this id for the save.
    EntityId findEntity(const std::string& id) {
        const SavedEntity* saved = findSaved(id);
        return saved != nullptr && saved->isOrphan && !saved->isCarriedOff ? EntityId()
                                                                           : world_.findEntity(id);
    }

    /// Whether a patch has put another item in the place of one that it removed.
    bool isReplacedByPatch(const SavedEntity& saved, EntityId entity) const {
        if (!entity || saved.isMade() || saved.isTransformed()) {
            return false;
        }
        const ItemId item = world_[entity].loot.value_or(world_[entity].item).item;
        return item && !world_[item].retired;
    }

    /// Takes out what the scene put there. Entities among it wait, to be claimed by the save or dealt with
    /// last.
    void empty(ContainerId container) {
        for (const int index : world_[container].filledSlots()) {
            const Stack stack = lift(act_, {container, index}, world_[container][index].count);
            if (stack.entity) {
                formerHolders_.emplace(world_[stack.entity].id, world_[world_[container].owner].id);
            }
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

    /// Whether the scene made it for a holder that was added after the save, so that it only chances to have
    /// the id of one that is gone.
    bool isNewToTheScene(EntityId entity) const {
        const Entity& holder = world_[outermostHolder(world_, entity)];
        return coverage_ == Coverage::wholeWorld && world_[entity].isMade && world_[entity].heldIn &&
               !recorded_.contains(holder.id) && holder.traits().persist.orEmpty().isKept;
    }

    /// Clears away what the scene has where this record has something to say.
    void makeWay(SavedEntity& saved) {
        const EntityId entity = findEntity(saved.id);
        if (entity && saved.isMade() && !world_[entity].isMade && !saved.record[replacesKey].isTrue()) {
            reader_.warn(saved.record.position(),
                         "play made this entity, and it takes the place of the scene's own of that id");
        }
        if (saved.isDiscarded() && isReplacedByPatch(saved, entity)) {
            emptyWhatIsSaved(saved, entity);
            return;
        }
        if (saved.isMade() || saved.isDiscarded()) {
            discard(entity);
            return;
        }
        if (!entity) {
            reader_.warn(saved.record.position(),
                         "the scene no longer has this entity; what it held is kept");
            if (const Value& coins = saved.record["wallet"]["coins"]; coins.number() > 0) {
                reader_.warn(coins.position(), formatted("discarded {} coins with it", coins.text()));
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

    void createIfMade(SavedEntity& saved) {
        if (saved.isMade() && !saved.isDiscarded()) {
            Entity blank;
            blank.id = saved.id;
            blank.isMade = true;
            saved.entity = world_.create(std::move(blank));
        }
    }

    /// Whether the entity can be this stack. One that play or a patch has made another item is what the stack
    /// says.
    bool canBe(EntityId entity, const StackRecord& stack) {
        const Entity& present = world_[entity];
        if (!present.item || present.item.item == stack.item) {
            return static_cast<bool>(present.item);
        }
        if (const SavedEntity* saved = findSaved(stack.entity)) {
            return saved->entity == entity && saved->item == stack.item;
        }
        return !present.isMade && !present.traits().persist.orEmpty().isKept;
    }

    /// Frees the entity that a saved stack is, or lets the stack be a plain copy if there is none.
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
        EntitySpec& stacks = saved.stacks;
        stacks.forEachStack([&](StackRecord& stack) { claim(stack); });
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
        for (const StackRecord& gem : saved.loose) {
            leftovers_.push_back(
                {saved.id, world_.toStack(gem), gem.position, "its socket is no longer there"});
        }
    }

    /// The entity with this id, or whoever held it if it is no more, or the player.
    EntityId heirOf(std::string id) {
        for (int level = 0; !findEntity(id) && level <= limits::nesting; ++level) {
            const SavedEntity* saved = findSaved(id);
            const Value holder = saved != nullptr ? saved->record["heldBy"] : Value();
            id = holder.isText() ? holder.text() : player_;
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
            // From a pouch that has no room, on to the bag that holds the pouch.
            for (EntityId taker = heir; taker && stowed < stack.count;) {
                stowed += stow(act_, stack.withCount(stack.count - stowed),
                               Containers(world_[taker].containers().pickup))
                              .count;
                taker = world_[taker].heldIn ? world_[world_[taker].heldIn].owner : EntityId();
            }
            if (stowed < stack.count) {
                putOnGround(act_, stack.withCount(stack.count - stowed), heir);
            }
            const std::string_view where = stowed == stack.count ? "free room in the bag"
                                           : stowed == 0         ? "the ground"
                                                                 : "free room in the bag and the ground";
            reader_.warn(leftover.position,
                         formatted("{} ×{} of {} went to {}: {}", world_[stack.item].id, stack.count,
                                   leftover.owner, where, leftover.why),
                         formatted("{} {} {}", world_[stack.item].id, where, leftover.why));
        }
    }

    /// Entities that the scene or the save had in a container, and that are now in none.
    void placeStrays() {
        for (const SavedEntity& saved : saved_) {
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
            if (world_[entity].isMade && !recorded_.contains(stray.key())) {
                discard(entity);
            } else if (holder && world_[entity].item && !isInPlace(world_, holder, entity)) {
                putOnGround(act_, Stack(world_[entity].item), holder);
            }
        }
    }

    Reader& reader_;
    World& world_;
    std::string player_;
    Coverage coverage_;
    Outcome outcome_;
    StepLog log_;
    Act act_;
    std::vector<SavedEntity> saved_;
    /// Where each is in `saved_`.
    std::map<std::string, std::size_t> recorded_;
    std::set<std::string> claimed_;
    std::map<std::string, std::string> formerHolders_;
    std::vector<Leftover> leftovers_;
};

}  // namespace

void applyRecords(Reader& reader, World& world, const Value::Map& records, const Words& gone,
                  const std::string& player, Coverage coverage) {
    RecordApplier(reader, world, player, coverage).apply(records, gone);
}

}  // namespace satchel::core
