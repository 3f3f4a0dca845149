#include <map>

#include "rules/components.hpp"
#include "rules/entity_building.hpp"
#include "saves/record_stacks.hpp"
#include "saves/saved_state.hpp"
#include "saves/scene_changes.hpp"
#include "saves/set_aside.hpp"
#include "schema/shape.hpp"

namespace satchel::core {
namespace {

struct Bundle {
    Bundle() = default;
    explicit Bundle(const Value& written)
        : stacks(written["stacks"]),
          entities(written["entities"]),
          state(written["state"]),
          gone(written["gone"]) {}

    Value written() const {
        Value bundle;
        bundle.addUnlessEmpty("stacks", stacks).addUnlessEmpty("entities", entities);
        return bundle.addUnlessEmpty("state", state).addUnlessEmpty("gone", gone);
    }

    void addStack(const SavedSlot& where, const Value& stack) {
        Value entry;
        if (!where.slot.isNull()) {
            entry.add("container", where.container).add("slot", where.slot);
        }
        stacks.push(entry.add("stack", stack));
    }

    Value stacks;
    Value entities;
    Value state;
    Value gone;
};

class SetAsideCollector {
public:
    SetAsideCollector(Reader& reader, World& world, const SavedEntities& records, const Value& worldBundle)
        : reader_(reader),
          world_(world),
          catalog_(world.catalog()),
          records_(records),
          ofWorld_(worldBundle) {}

    void collect(const SavedEntity& saved) {
        if (saved.entity) {
            collectFromLoaded(saved);
        } else if (saved.hasNoPlace) {
            withStacksEdited(saved.record, [&](const SavedSlot& /*where*/, const Value& stack) {
                warnOfStack(stack, "no holder or player can take it");
                return stack;
            });
            warnOfEntity(saved);
            ofWorld_.entities.add(saved.id, saved.record);
        } else {
            collectFromAbsent(saved);
        }
    }

    /// Writes the entity's SaveNotes. The `earlier` notes are kept, except for the stacks of the containers
    /// that this record replaces.
    void writeNotes(const SavedEntity& saved, const SaveNotes& earlier) {
        const auto found = bundles_.find(&saved);
        Bundle whole = found != bundles_.end() ? found->second : Bundle();
        for (const Value& entry : earlier.setAside["stacks"].elements()) {
            if (!replacesContainer(saved, entry["container"].text())) {
                whole.stacks.push(entry);
            }
        }
        whole.entities.addAll(earlier.setAside["entities"]);
        whole.state = whole.state.isEmpty() ? earlier.setAside["state"] : whole.state;
        const Value bundle = whole.written();
        Words savedKeys = savedKeysOf(saved.record);
        std::ranges::copy_if(earlier.savedKeys, std::back_inserter(savedKeys),
                             [&](const std::string& key) { return !contains(savedKeys, key); });
        if (bundle["state"].find("data") != nullptr) {
            std::erase(savedKeys, "data");
        }
        world_.update(saved.entity, [&](Entity& loaded) {
            loaded.saveNotes = Shared(SaveNotes{std::move(savedKeys), bundle});
        });
    }

    Value worldBundle() const { return ofWorld_.written(); }

private:
    Bundle& bundleOf(const SavedEntity& saved) {
        return bundles_.try_emplace(&saved, saved.record[bundleKey]).first->second;
    }

    /// The bundle of the nearest holder that is in play, or else the world's.
    Bundle& bundleAround(const SavedEntity& saved) {
        const SavedEntity* inner = &saved;
        for (int level = 0; level <= limits::nesting && inner->isInAStack; ++level) {
            inner = records_.find(inner->holderId);
            if (inner->entity) {
                return bundleOf(*inner);
            }
        }
        return ofWorld_;
    }

    bool isUnknown(const Value& item) const { return item.isScalar() && !itemNamedBy(catalog_, item); }

    void warnOfStack(const Value& stack, std::string_view why = "the catalog has no such item") {
        const Value& item = itemOfSaved(stack);
        reader_.warn(item.position(),
                     formatted("set aside {} ×{}, as {}", cite(item.text()), countOfSaved(stack), why),
                     formatted("set aside {} {}", item.text(), why));
    }

    void warnOfCoins(const Value& wallet, std::string_view why) {
        if (wallet["coins"].number() > 0) {
            reader_.warn(wallet.position(),
                         formatted("set aside {} coins, as {}", wallet["coins"].text(), why));
        }
    }

    void warnOfEntity(const SavedEntity& saved) {
        if (!saved.isInAStack && isUnknown(saved.record["item"])) {
            warnOfStack(saved.record["item"]);
        }
        if (const Value& loot = saved.record["loot"]; isUnknown(itemOfSaved(loot))) {
            warnOfStack(loot);
        } else if (saved.hasNoPlace && !loot.isNull()) {
            warnOfStack(loot, "no pile or player can take it");
        }
        warnOfCoins(saved.record["wallet"], "their wallet is out of play");
    }

    /// Loading hands the known gems of an unknown item to its holder, so they must not be set aside too.
    Value withoutKnownGems(Value copy) const {
        const Value data = copy["data"];
        if (data["sockets"].isEmpty() && data[dormantGemsKey].isEmpty()) {
            return copy;
        }
        Value sifted = Value(data).erase("sockets").erase(dormantGemsKey);
        sifted.addUnlessEmpty("sockets", unknownGemsIn(data));
        return copy.set("data", std::move(sifted));
    }

    Value unknownGemsIn(const Value& data) const {
        Value::List gems = data["sockets"].elements();
        for (const Value& dormant : data[dormantGemsKey].elements()) {
            gems.push_back(dormant["gem"]);
        }
        std::erase_if(gems, [&](const Value& gem) { return !isUnknown(itemOfSaved(gem)); });
        return gems;
    }

    /// A retired copy is discarded, but not the unknown gems in it.
    void keepGemsIfRetired(const Value& copy, Bundle& bundle) const {
        if (const ItemId item = itemNamedBy(catalog_, copy["item"]); item && catalog_[item].retired) {
            const Value gems = unknownGemsIn(copy["data"]);
            for (const Value& gem : gems.elements()) {
                bundle.addStack({}, gem);
            }
        }
    }

    enum class Slots : std::uint8_t { remembered, forgotten };

    /// Moves the stacks of unknown items to the bundle. Returns the record with every container empty.
    Value moveUnknownStacks(const Value& record, Bundle& bundle, Slots slots) {
        return withStacksEdited(record, [&](const SavedSlot& where, const Value& stack) {
            if (isUnknown(itemOfSaved(stack))) {
                warnOfStack(stack);
                bundle.addStack(slots == Slots::remembered ? where : SavedSlot{}, withoutKnownGems(stack));
            }
            keepGemsIfRetired(stack, bundle);
            return Value();
        });
    }

    void collectFromLoaded(const SavedEntity& saved) {
        const Value& record = saved.record;
        Value state = containersLeftOut(saved).addAll(componentsLeftOut(saved)).addAll(namesLeftOut(saved));
        if (saved.isCarriedOff) {
            state.add(carriedOffKey, true);
            if (saved.isMissingFromScene) {
                ofWorld_.gone.push(saved.id);
            }
        }
        if (saved.namesUnknownItems) {
            moveUnknownStacks(record, bundleOf(saved), Slots::remembered);
        }
        if (!state.isEmpty() || record.find(bundleKey) != nullptr) {
            Bundle& bundle = bundleOf(saved);
            for (const Member& member : state.members()) {
                bundle.state.set(member.key, member.value);
            }
        }
    }

    /// The saved containers that the entity no longer has. Loading has handed out their contents, so they are
    /// set aside empty. Otherwise they would be restocked if they returned to the scene.
    Value containersLeftOut(const SavedEntity& saved) const {
        Value state;
        Value sections;
        withContainersEdited(saved.record, [&](std::string_view name, const Value& container) {
            if (!findContainer(world_, saved.entity, name)) {
                (isSectionName(name) ? sections : state).add(name, container);
            }
            return container;
        });
        state.addUnlessEmpty("sections", std::move(sections));
        return withStacksEdited(state,
                                [](const SavedSlot& /*where*/, const Value& /*stack*/) { return Value(); });
    }

    Value componentsLeftOut(const SavedEntity& saved) {
        const Value& record = saved.record;
        const Entity& entity = world_[saved.entity];
        Value state;
        for (const FieldShape& field : shapeOf<EntityState>().fields) {
            if (field.options.isComponent && record[field.key].isMap() && !hasBuiltIn(entity, field.key)) {
                state.add(field.key, record[field.key]);
            }
        }
        warnOfCoins(state["wallet"], "the scene no longer gives it a wallet");
        if (!record["loot"].isNull() && !entity.loot) {
            warnOfStack(record["loot"], "the entity is no longer a pile");
            state.add("loot", record["loot"]);
        }
        if (!record["data"].isEmpty() && (!saved.item || entity.item.item != saved.item)) {
            reader_.warn(record["data"].position(),
                         "set aside its data, as the scene has made it another item");
            state.addUnlessEmpty("item", record["item"])
                .add("data", (saved.item ? record : withoutKnownGems(record))["data"]);
        }
        return state;
    }

    bool isUnknownComponent(const std::string& key) const {
        return shapeOf<EntitySpec>().findField(key) == nullptr && !catalog_.components.contains(key);
    }

    /// Whether a key that play gave an entity names something that the scene lacks.
    bool namesSomethingUnknown(const Member& defined) const {
        const Value& endless = defined.value["endless"];
        return isUnknownComponent(defined.key) ||
               (defined.key == "drops" && !catalog_.findLootTable(defined.value.text())) ||
               (defined.key == "shop" &&
                std::ranges::any_of(endless.elements(), [&](const Value& item) { return isUnknown(item); }));
    }

    /// The recipes, fields and keys of a record that name what the scene no longer has.
    Value namesLeftOut(const SavedEntity& saved) {
        const Value& record = saved.record;
        const auto warn = [&](SourcePosition position, std::string_view kind, const std::string& name) {
            reader_.warn(position,
                         formatted("set aside the {} {}, which the scene no longer has", kind, cite(name)));
        };
        Value recipes;
        for (const Value& recipe : record["recipes"].elements()) {
            if (!catalog_.findRecipe(recipe.text())) {
                warn(recipe.position(), "recipe", recipe.text());
                recipes.push(recipe);
            }
        }
        Value fields;
        for (const Member& component : record["fields"].members()) {
            Value unknown;
            for (const Member& field : component.value.members()) {
                if (world_[saved.entity].fields.orEmpty()[component.key].find(field.key) == nullptr) {
                    warn(field.keyPosition(), "field", component.key + '.' + field.key);
                    unknown.addMember(field);
                }
            }
            fields.addUnlessEmpty(component.key, std::move(unknown));
        }
        Value defined;
        for (const Member& key : record["defined"].members()) {
            if (namesSomethingUnknown(key)) {
                reader_.warn(
                    key.keyPosition(),
                    formatted("set aside {}, which names what the scene no longer has", cite(key.key)));
                defined.addMember(key);
            }
        }
        Value::List removed = record["removed"].elements();
        std::erase_if(removed, [&](const Value& key) { return !isUnknownComponent(key.text()); });
        Value state;
        state.addUnlessEmpty("recipes", recipes).addUnlessEmpty("fields", fields);
        return state.addUnlessEmpty("defined", defined).addUnlessEmpty("removed", std::move(removed));
    }

    /// Collects from a record whose entity is not in play. Loading has already handed out its stacks of known
    /// items.
    void collectFromAbsent(const SavedEntity& saved) {
        const Value& record = saved.record;
        Bundle& around = bundleAround(saved);
        const bool isUnknownCopy = isUnknown(record["item"]) || isUnknown(itemOfSaved(record["loot"]));
        if (saved.isDiscarded() && !isUnknownCopy) {
            moveUnknownStacks(record, around, Slots::forgotten);
            keepGemsIfRetired(record, around);
            keepGemsIfRetired(record["loot"], around);
            if (const Value& coins = record["wallet"]["coins"]; coins.number() > 0) {
                reader_.warn(coins.position(), formatted("discarded {} coins with it", coins.text()));
            }
            return;
        }
        warnOfEntity(saved);
        if (!isUnknownCopy && saved.isInAStack) {
            around.entities.add(saved.id,
                                moveUnknownStacks(record, around, Slots::forgotten).add(plainCopyKey, true));
        } else if (!isUnknownCopy && saved.stacks.loot) {
            moveUnknownStacks(record, around, Slots::forgotten);
            ofWorld_.gone.push(saved.id);
        } else {
            Value emptied = withOnlyUnknownStacks(saved.item ? record : withoutKnownGems(record), around);
            around.entities.add(saved.id, record["loot"].isMap()
                                              ? emptied.set("loot", withoutKnownGems(record["loot"]))
                                              : emptied);
        }
    }

    Value withOnlyUnknownStacks(const Value& record, Bundle& around) {
        return withStacksEdited(record, [&](const SavedSlot& /*where*/, const Value& stack) {
            keepGemsIfRetired(stack, around);
            if (!isUnknown(itemOfSaved(stack))) {
                return Value();
            }
            warnOfStack(stack);
            return withoutKnownGems(stack);
        });
    }

    Reader& reader_;
    World& world_;
    const Catalog& catalog_;
    const SavedEntities& records_;
    Bundle ofWorld_;
    std::map<const SavedEntity*, Bundle> bundles_;
};

}  // namespace

Value setAsideUnknown(Reader& reader, World& world, const SavedEntities& records, const Value& worldBundle,
                      Coverage coverage) {
    SetAsideCollector collector(reader, world, records, worldBundle);
    for (const SavedEntity& saved : records.all()) {
        reader.within(saved.id, [&] { collector.collect(saved); });
    }
    for (const SavedEntity& saved : records.all()) {
        if (saved.entity) {
            collector.writeNotes(saved, coverage == Coverage::playerAtPlay
                                            ? world[saved.entity].saveNotes.orEmpty()
                                            : SaveNotes());
        }
    }
    return collector.worldBundle();
}

}  // namespace satchel::core
